// Counts that are shown by any memory of the same floating-point type.
// Integers are left out, because they may hold packed bytes.
#include "rules/Queries.h"

namespace cudatidy::rules {

constexpr int64_t MaxElementBytes = 32;
constexpr unsigned MaxDepth = 3;

/// The span in which a symbol counts elements, or null.
using Lookup = llvm::function_ref<const Span *(const Symbol &)>;

static const Span *scalingOf(Lookup Find, const Term &Product, unsigned Depth);

/// Terms that are added, or of which one is picked, have the same unit.
static const Span *scalingOfAny(Lookup Find, const Polynomial &Sum,
                                unsigned Depth) {
  if (byteDegree(Sum) != 0)
    return nullptr;
  for (const Term &T : Sum.terms())
    if (const Span *Shown = scalingOf(Find, T, Depth))
      return Shown;
  return nullptr;
}

static const Span *scalingOf(Lookup Find, const Symbol &S, unsigned Depth) {
  // A small constant may be a number of channels here and of bytes there.
  if (std::optional<int64_t> Value = S.Definition.asInteger();
      Value && *Value <= MaxElementBytes && *Value % 2 == 0)
    return nullptr;
  const Span *Shown = Find(S);
  if (Shown || Depth == MaxDepth ||
      (S.Kind != Symbol::Named && S.Operator != 'm' && S.Operator != 'M'))
    return Shown;
  Shown = scalingOfAny(Find, S.Left, Depth + 1);
  return Shown ? Shown : scalingOfAny(Find, S.Right, Depth + 1);
}

static const Span *scalingOf(Lookup Find, const Term &Product, unsigned Depth) {
  const Span *Shown = nullptr;
  if (std::abs(Product.Numerator) != 1)
    return nullptr;
  for (auto [S, Power] : Product.Factors) {
    if (S->Kind == Symbol::Index)
      continue;
    Shown = Power > 0 ? scalingOf(Find, *S, Depth) : nullptr;
    if (!Shown)
      break;
  }
  return Shown;
}

/// Whether anything suggests that the width of \p T suits \p B as it is.
static bool maySuit(const Context &C, const Transfer &T, const Buffer &B,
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

std::optional<Count> findCountOfLikeMemory(Context &C, const Transfer &T) {
  Element Of = elementOf(T.Dst);
  // A copy may take any part of its memory, so only that memory can speak.
  auto Find = [&](const Symbol &S) -> const Span * {
    const Span *Anywhere = C.scaling(&S, Of);
    if (!Anywhere || isAllocation(T))
      return Anywhere;
    for (const Side &Each : sidesOf(T))
      for (const Span &Own : C.usage(Each.Is.buffer()).Spans)
        if (Own.Bytes.Shape.mentions(&S) && byteDegree(Own.Bytes.Shape) == 1)
          return &Own;
    return nullptr;
  };
  const Span *Shown =
      Of.IsFloating ? scalingOfAny(Find, T.Width.Shape, 0) : nullptr;
  if (!Shown || llvm::any_of(sidesOf(T), [&](const Side &Each) {
        return !Each.Is.buffer() || elementOf(Each.Is).Name != Of.Name ||
               maySuit(C, T, *Each.Is.buffer(), Of);
      }))
    return std::nullopt;
  return Count{Shown, C.sizeOf(Of.Bytes), T.Width.Shape.terms().size() == 1};
}

} // namespace cudatidy::rules
