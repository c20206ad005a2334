// What the checks do differently for Fortran.
#ifndef CUDATIDY_RULES_FORTRAN_H
#define CUDATIDY_RULES_FORTRAN_H

#include "diagnose/Blame.h"

namespace cudatidy::rules {

inline bool isFortran(const ir::Function *F) {
  return F && F->Written != ir::Language::CFamily;
}

/// Whether the running check may speak about this operation.
bool isAdmissible(const Context &C, const Suspicion &S);

/// For cuda-pointer-as-data.
void checkValueAsAddress(Context &C, const Transfer &T);
/// For cuda-narrow-copy.
void checkSectionCopy(Context &C, const Transfer &T);
/// For cuda-bytes-as-elements: the literal by which \p Given was scaled, if
/// that is the size of an element and takes the typed call \p T astray.
Polynomial literalScale(const Transfer &T, const Size &Given);

/// As editsAt, in Fortran's syntax.
Edits fortranEditsAt(const Step &At, const Suspicion &S);
/// Replaces \p At, on continuation lines if its own would grow too long.
Edits fortranEdit(const Site &At, std::string Text, const ir::Function &In);

} // namespace cudatidy::rules

#endif
