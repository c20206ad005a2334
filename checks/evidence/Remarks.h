// The words in which evidence is told.
#ifndef CUDATIDY_EVIDENCE_REMARKS_H
#define CUDATIDY_EVIDENCE_REMARKS_H

#include "evidence/Survey.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudatidy::evidence {

/// A statement about the source, shown as a note.
struct Remark {
  Site At;
  std::string Text;
};

std::string quoted(llvm::StringRef Text);
/// 'name', or else "the buffer" or "the array".
std::string nameOf(const Buffer &B);
/// What \p P points to, by the name that its declaration gives the type.
llvm::StringRef pointeeName(const Pointer &P);
/// The operand of the sizeof at \p Measure, as it is written there.
llvm::StringRef measuredName(const Step &Measure);
Remark allocationOf(const Buffer &B);
Remark remarkOn(const Span &Shown, const Buffer &B, const Polynomial &Element);

} // namespace cudatidy::evidence

#endif
