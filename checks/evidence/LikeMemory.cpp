// Weaker evidence of a count, which is trusted for floating-point memory only.
// Integers may hold packed bytes.
#include "evidence/Clues.h"

namespace cudatidy::evidence {

constexpr int64_t LargestElement = 32;

/// A small constant may be a number of channels here and of bytes there.
static bool mayBeElementSize(const Symbol &S) {
  std::optional<int64_t> Value = S.Definition.asInteger();
  return Value && *Value <= LargestElement && *Value % 2 == 0;
}

/// The span of the memory of \p T in which \p S counts elements.
static const Span *spanCounting(const Survey &C, const Transfer &T,
                                const Symbol &S) {
  if (mayBeElementSize(S))
    return nullptr;
  for (const Side &Each : sidesOf(T))
    for (const Span &Own : C.usage(Each.Is.buffer()).Spans)
      if (const Term *Bytes = Own.Bytes.Shape.asTerm();
          Bytes && Bytes->powerOf(&S) > 0 && sizeOfIn(*Bytes) &&
          sizeOfIn(*Bytes)->Definition == elementOf(T.Dst).Bytes &&
          byteDegree(Own.Bytes.Shape) == 1)
        return &Own;
  return nullptr;
}

static bool isCount(const Survey &C, const Transfer &T, const Term &Product,
                    unsigned Depth) {
  // Terms that are added, or of which one is picked, have the same unit.
  auto HasCount = [&](const Polynomial &Sum) {
    return byteDegree(Sum) == 0 &&
           llvm::any_of(Sum.terms(), [&](const Term &Part) {
             return isCount(C, T, Part, Depth + 1);
           });
  };
  bool Any = false;
  for (auto [S, Power] : Product.Factors) {
    if (S->Kind == Symbol::Index)
      continue;
    bool Opens =
        Depth < limits::SumDepth &&
        (S->Kind == Symbol::Named || S->Operator == 'm' || S->Operator == 'M');
    if (Power < 0 || !(spanCounting(C, T, *S) ||
                       (Opens && (HasCount(S->Left) || HasCount(S->Right)))))
      return false;
    Any = true;
  }
  return Any && std::abs(Product.Numerator) == 1;
}

/// For `slices * w * h`, where the memory's own size has those counts.
static const Span *spanOfParts(const Survey &C, const Transfer &T) {
  if (byteDegree(T.Width.Shape) != 0)
    return nullptr;
  // One count alone may pad or cap a number of bytes, and a constant may be a
  // unit such as a mebibyte.
  for (const Term &Product : T.Width.Shape.terms())
    if (Product.Factors.size() > 1 && isCount(C, T, Product, 0))
      for (const Factor &F : Product.Factors)
        if (const Span *Shown = spanCounting(C, T, *F.Base);
            Shown && !F.Base->Definition.asInteger())
          return Shown;
  return nullptr;
}

/// Whether anything suggests that the width of \p T suits \p B as it is.
static bool maySuit(const Survey &C, const Transfer &T, const Buffer &B,
                    const Element &Of) {
  const Usage &U = C.usage(&B);
  const Polynomial &Bytes = T.Width.Shape;
  return llvm::any_of(U.Spans,
                      [&](const Span &Each) {
                        bool IsOwn = Each.At.key() == T.At.key();
                        return !IsOwn &&
                               (sameValue(Each.Bytes.Shape, Bytes) ||
                                provablyExceeds(Bytes, Each.Bytes.Shape));
                      }) ||
         llvm::any_of(
             U.Accesses,
             [&](const Access *A) { return A->Where.To.Bytes < Of.Bytes; }) ||
         llvm::any_of(U.Sides, [&](const auto &Use) {
           return llvm::any_of(sidesOf(*Use.first), [&](const Side &Each) {
             return elementOf(Each.Is).Name != Of.Name;
           });
         });
}

std::optional<Count> likeFloatingMemory(const Survey &C, const Quantity &Q) {
  const Transfer &T = Q.In;
  Element Of = elementOf(T.Dst);
  if (!Of.IsFloating || T.Width.Shape.asInteger() ||
      T.Width.Shape.find(mayBeElementSize))
    return std::nullopt;
  // A copy may take any part of its memory, so only that memory can speak.
  const Span *Shown =
      T.isAllocation() ? C.memoryOfSize(T.Width.Shape * C.sizeOf(Of.Bytes), Of)
                       : spanOfParts(C, T);
  if (!Shown || llvm::any_of(sidesOf(T), [&](const Side &Each) {
        return !Each.Is.buffer() || elementOf(Each.Is).Name != Of.Name ||
               maySuit(C, T, *Each.Is.buffer(), Of);
      }))
    return std::nullopt;
  return Count{C.sizeOf(Of.Bytes),
               {Shown->At,
                "the same count is scaled here, for memory of " +
                    quoted(T.Dst.memory().To.Bytes ? pointeeName(T.Dst.memory())
                                                   : Of.Name)},
               Shown->Bytes.Path,
               T.Width.Shape.terms().size() == 1};
}

} // namespace cudatidy::evidence
