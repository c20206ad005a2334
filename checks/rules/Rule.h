// What a rule sees, and what it may say.
#ifndef CUDATIDY_RULES_RULE_H
#define CUDATIDY_RULES_RULE_H

#include "diagnose/Check.h"
#include "model/Finding.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudatidy::rules {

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
  /// The buffer that shows it, if that is another which is copied to this one.
  const Buffer *Peer = nullptr;
  /// What holds on the way to the call, if a call shows it.
  std::shared_ptr<const Guard> Guards = nullptr;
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

/// A statement about the source, shown as a note.
struct Remark {
  Site At;
  std::string Text;
};

struct Remedy {
  enum KindType : uint8_t {
    None,
    /// By the size of Type.
    Multiply,
    Divide,
    /// Make a zero 1.
    One,
    /// `&x` becomes `x` followed by Type, which may be empty.
    Dereference,
    /// Edits, if the culprit's expression is wrong each time it is evaluated.
    Rewrite,
    /// Edits, which cannot harm.
    Always,
  };
  KindType Kind = None;
  std::string Type;
  /// A value that may hold a spelling of that size, for use in templates.
  Route Example;
  std::vector<std::pair<Site, std::string>> Edits;
};

/// One operation's fault. Those with one cause become one finding.
struct Suspicion {
  llvm::StringRef Check;
  const Operation *Op = nullptr;
  /// What the faulty value is to the operation: "width", "source pitch".
  std::string Slot;
  /// The route of the faulty value.
  Route Culprit;
  /// If set, the fault is the part of that value that holds this symbol.
  const Symbol *Within = nullptr;
  /// If it starts with a space, the culprit's text goes before it.
  std::string Message;
  std::vector<Remark> Because;
  Remedy Cure;
  Evidence Proof;
  /// Where to warn, if not at the culprit or the operation.
  Site At;
  /// For pointer arithmetic, the pointer as written.
  Site Pointer;
};

class Context {
public:
  Context(const Facts &Run, SymbolTable &Symbols, const Settings &Config,
          std::deque<Suspicion> &Out);

  const Usage &usage(const Buffer *B) const;
  /// Any allocation of \p Bytes for the floating type \p Of.
  const Span *memoryOfSize(const Polynomial &Bytes, const Element &Of) const;
  int64_t option(llvm::StringRef Name, const Operation &Op) const;
  Polynomial sizeOf(int64_t Bytes) { return Polynomial(Symbols.sizeOf(Bytes)); }

  /// The caller changes Proof.Corrected, which starts as a copy of \p Op.
  template <typename Kind>
  Suspicion &report(const Kind &Op, llvm::StringRef Slot, Route Culprit,
                    std::string Message) {
    Suspicion &S = start(Op, Slot, std::move(Culprit), std::move(Message));
    S.Proof.Written = S.Proof.Corrected = Op;
    return S;
  }
  /// \p Right is the count of elements that the pointer should move by.
  Suspicion &report(const Advance &Op, const Polynomial &Right,
                    std::string Message);

  const Facts &Run;
  SymbolTable &Symbols;
  /// The check that is running.
  const CheckInfo *Check = nullptr;

private:
  Suspicion &start(const Operation &Op, llvm::StringRef Slot, Route Culprit,
                   std::string Message);
  void addTransfer(const Transfer &T, const Endpoint &Side);
  void addAccess(const Access &A);
  Usage &open(const Buffer *B);

  const Settings &Config;
  std::deque<Suspicion> &Out;
  std::map<const Buffer *, Usage> Usages;
  std::map<std::pair<Polynomial, llvm::StringRef>, Span> FloatingMemory;
};

inline Transfer &corrected(Suspicion &S) {
  return std::get<Transfer>(S.Proof.Corrected);
}
inline Access &correctedAccess(Suspicion &S) {
  return std::get<Access>(S.Proof.Corrected);
}

/// A transfer's side, with the words for it.
struct Side {
  Endpoint Transfer::*Member;
  const Endpoint &Is;
  const Endpoint &Other;
  /// "source ", "destination ", or nothing if there is only one.
  std::string Prefix;
};
llvm::SmallVector<Side, 2> sidesOf(const Transfer &T);

void checkGraph2DArray(Context &C);
void checkZeroExtent(Context &C);
void checkPointerAsData(Context &C);
void checkElementsAsBytes(Context &C);
void checkBytesAsElements(Context &C);
void checkPitchAsIndex(Context &C);
void checkTruncatedPitch(Context &C);
void checkMismatchedPitch(Context &C);
void checkIgnoredPitch(Context &C);
void checkIncompleteParams(Context &C);
void checkMismatchedSize(Context &C);
void checkWrongDirection(Context &C);
void checkNarrowCopy(Context &C);

} // namespace cudatidy::rules

#endif
