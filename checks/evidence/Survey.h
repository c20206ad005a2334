// All that one entry point does with each buffer.
#ifndef CUDATIDY_EVIDENCE_SURVEY_H
#define CUDATIDY_EVIDENCE_SURVEY_H

#include "ir/Module.h"
#include "model/Event.h"

namespace cudatidy::evidence {

/// A size in bytes that the program gives to a buffer or to its rows.
struct Span {
  enum KindType : uint8_t {
    Allocated,
    Copied,
    Pitch,
    Indexed,
    Skipped,
    Counted
  };
  KindType Kind;
  Size Bytes;
  Site At;
  /// For Indexed, the size of the element that is accessed.
  unsigned AccessBytes = 0;
  /// What holds on the way to the use that shows it.
  std::shared_ptr<const Guard> Guards = nullptr;
  /// The buffer that shows it, if that is another which is copied to this one.
  const Buffer *Peer = nullptr;
};

/// All that one run does with a buffer.
struct Usage {
  std::vector<Span> Spans;
  std::vector<std::pair<const Transfer *, const Endpoint *>> Sides;
  std::vector<const Access *> Accesses;
  /// Where its own pitch is used to find a row, if it is anywhere.
  Site HonoursPitch;
  /// The size of the elements that it is typed as, or 0.
  unsigned ElementBytes = 0;
};

/// A transfer's side, with the words for it.
struct Side {
  Endpoint Transfer::*Member;
  const Endpoint &Is;
  const Endpoint &Other;
  /// "source ", "destination ", or nothing if there is only one.
  std::string Prefix;
};
llvm::SmallVector<Side, 2> sidesOf(const Transfer &T);

class Survey {
public:
  Survey(const Trace &Run, SymbolTable &Symbols);

  const Usage &usage(const Buffer *B) const;
  /// What \p B has become where paths met that gave it different sizes.
  llvm::SmallVector<const Buffer *, 2> alternativesOf(const Buffer &B) const;
  /// Any allocation of \p Bytes for the floating type \p Of.
  const Span *memoryOfSize(const Polynomial &Bytes, const Element &Of) const;
  Polynomial sizeOf(int64_t Bytes) const {
    return Polynomial(Symbols.sizeOf(Bytes));
  }

  const Trace &Run;
  SymbolTable &Symbols;
  /// If not null, unitOf() tells it what it decides, for --dump=units.
  llvm::raw_ostream *Log = nullptr;

private:
  void addTransfer(const Transfer &T, const Endpoint &Side);
  void addAccess(const Access &A);
  Usage &open(const Buffer *B);

  std::map<const Buffer *, Usage> Usages;
  std::map<std::pair<Polynomial, llvm::StringRef>, Span> FloatingMemory;
};

} // namespace cudatidy::evidence

#endif
