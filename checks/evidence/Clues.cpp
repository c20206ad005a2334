#include "evidence/Clues.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace cudatidy::evidence {

/// For a size such as `h * (w / 2 + 1)`, whose divisor hides its unit.
static std::optional<Multiple> findDividedCount(const Polynomial &Shape,
                                                const Usage &Of) {
  if (Shape.find([](const Symbol &S) { return S.IsBytes || S.HoldsPitch; }))
    return std::nullopt;
  for (const Span &Each : Of.Spans) {
    const Symbol *Element = (Each.Bytes.Shape / Shape).asSymbol();
    if (Each.Kind == Span::Indexed || !Element ||
        Element->Kind != Symbol::SizeOf || Of.ElementBytes < 2 ||
        Element->Definition != Of.ElementBytes)
      continue;
    // `bytes / 4` may count floats in one place and be a quarter in another.
    if (!Shape.find([&](const Symbol &S) {
          return S.Definition == Element->Definition;
        }))
      return Multiple{&Each, Polynomial(Element), true};
  }
  return std::nullopt;
}

std::optional<Multiple> findCount(const Polynomial &Shape, const Usage &Of,
                                  bool SkipIndexed) {
  std::optional<int> Degree = byteDegree(Shape);
  if (!Degree)
    return findDividedCount(Shape, Of);
  if (*Degree > 0 || integerOf(Shape) == 1)
    return std::nullopt;
  // A size that is one of the buffer's own, in bytes, is right as it is.
  if (llvm::any_of(Of.Spans, [&](const Span &Each) {
        return Each.Kind == Span::Allocated &&
               byteDegree(Each.Bytes.Shape) == 1 &&
               sameValue(Each.Bytes.Shape, Shape);
      }))
    return std::nullopt;
  std::optional<Multiple> Found;
  for (const Span &Each : Of.Spans) {
    if (SkipIndexed && Each.Kind == Span::Indexed)
      continue;
    // An array's length is a plain number, whatever constant gave it.
    const Term *Whole = Each.Bytes.Shape.asTerm();
    bool Literal = Whole && Whole->Factors.size() == 1 &&
                   Each.Kind == Span::Allocated && integerOf(Shape) &&
                   Shape.asTerm() &&
                   (Shape.asInteger() || Shape.asTerm()->isPlainProduct());
    Polynomial Ratio = Each.Bytes.Shape / (Literal ? valueOf(Shape) : Shape);
    const Term *T = Ratio.asTerm();
    const Symbol *Element = T ? sizeOfIn(*T) : nullptr;
    if (!Element || T->Denominator != 1 || T->Numerator < 1 ||
        byteDegree(*T) != 1 ||
        llvm::any_of(
            T->Factors,
            [](const Factor &F) { return F.Power < 0 || F.Base->HoldsPitch; }))
      continue;
    bool Exact = Ratio == Polynomial(Element);
    if (Each.Kind == Span::Skipped && !Exact)
      continue;
    // Numbers divide each other by chance, and a small one may be a sizeof.
    if ((Literal || Shape.asInteger()) &&
        (!Exact || sameValue(Shape, Polynomial(Element))))
      continue;
    if (Exact)
      return Multiple{&Each, Polynomial(Element), true};
    if (!Found)
      Found = Multiple{&Each, Polynomial(Element), false};
  }
  return Found;
}

static Count countFrom(const Multiple &Found, const Buffer &B) {
  return {Found.Element, remarkOn(*Found.Shown, B, Found.Element),
          Found.Shown->Bytes.Path, true, Found.Shown};
}

std::optional<Count> scaledElsewhere(const Survey &C, const Quantity &Q) {
  const Buffer *B = Q.Of->Is.buffer();
  std::optional<Multiple> Found = findCount(Q.Value.Shape, C.usage(B));
  if (!Found)
    return std::nullopt;
  Count Is = countFrom(*Found, *B);
  // With several channels to a pixel, the missing factor may be any of them.
  Polynomial Rest = Found->Shown->Bytes.Shape / Q.Value.Shape / Found->Element;
  Is.Certain = Found->Exact || !integerOf(Rest) || Rest == Q.In.Height.Shape ||
               Rest == Q.In.Height.Shape * Q.In.Depth.Shape;
  return Is;
}

/// `n + 1`, as for the rows of a sparse matrix, where `n` counts the elements.
std::optional<Count> oneMoreThanCount(const Survey &C, const Quantity &Q) {
  const Buffer *B = Q.Of->Is.buffer();
  const Symbol *Sum = Q.Value.Shape.asSymbol();
  if (!Sum || Sum->Kind != Symbol::Named ||
      std::abs(Sum->Left.constantTerm()) != 1)
    return std::nullopt;
  std::optional<Multiple> Found =
      findCount(Sum->Left - Sum->Left.constantTerm(), C.usage(B));
  if (!Found || !Found->Exact || !sameValue(Found->Element, B->Holds.Bytes))
    return std::nullopt;
  return countFrom(*Found, *B);
}

/// Where the allocation is in sight, it has the better say.
static bool isOutOfSight(const Quantity &Q) {
  const Pointer &P = Q.Of->Is.Linear;
  return !Q.In.isAllocation() && !Q.Of->Is.isArray() &&
         (!P.Into || P.Into->Kind == Buffer::Foreign);
}

std::optional<Count> declaredCount(const Survey &C, const Quantity &Q) {
  const Symbol *Alone = Q.Value.Shape.asSymbol();
  unsigned Bytes = Q.Of->Is.Linear.To.Bytes;
  if (!isOutOfSight(Q) || !Alone || !Alone->IsElements || Bytes < 2)
    return std::nullopt;
  return Count{C.sizeOf(Bytes), {}, nullptr};
}

/// `bytes / sizeof(T)`, with memory that holds T.
std::optional<Count> dividedBySizeOf(const Survey &, const Quantity &Q) {
  const Pointer &P = Q.Of->Is.Linear;
  const Term *T = Q.Value.Shape.asTerm();
  const Symbol *Divisor = T && T->isPlainProduct() ? sizeOfIn(*T, -1) : nullptr;
  if (!isOutOfSight(Q) || !Divisor || T->Factors.size() != 2 ||
      byteDegree(*T) > 0 || (P.Into && Divisor->Definition != P.To.Bytes))
    return std::nullopt;
  const Step *Division = findStep(Q.Value.Path, [&](const Step &Each) {
    return Each.Kind == Step::SizeOf;
  });
  return Count{Polynomial(Divisor),
               {Division ? Division->At : Site(),
                "dividing by this turns bytes into elements"},
               Q.Value.Path};
}

using Symbols = llvm::SmallPtrSet<const Symbol *, 8>;

static void addCounts(const Polynomial &Bytes, const Symbol *Element,
                      Symbols &To) {
  for (const Term &T : Bytes.terms())
    if (T.powerOf(Element) == 1 && byteDegree(T) == 1)
      for (const Factor &F : T.Factors)
        if (!F.Base->IsBytes && !F.Base->Varies && F.Power == 1)
          To.insert(F.Base);
}

/// The symbols in a sum such as `x + width`, or nothing if it is no plain sum.
static bool addTerms(const Polynomial &Sum, Symbols &To,
                     unsigned Depth = limits::SumDepth) {
  return Sum.isValid() && llvm::all_of(Sum.terms(), [&](const Term &T) {
           if (T.Factors.empty())
             return true;
           if (T.Factors.size() != 1 || std::abs(T.Numerator) != 1 ||
               T.Factors[0].Base->IsBytes)
             return false;
           const Symbol *S = T.Factors[0].Base;
           To.insert(S);
           return S->Kind != Symbol::Named || !S->Left.isValid() || !Depth ||
                  addTerms(S->Left, To, Depth - 1);
         });
}

static bool isMadeOf(const Polynomial &Shape, const Symbols &Counts) {
  bool Any = false;
  for (const Term &T : Shape.terms()) {
    unsigned Counted = 0;
    for (auto [S, Power] : T.Factors) {
      if (Power != 1)
        return false;
      if (S->Kind == Symbol::Index)
        continue;
      if (!Counts.contains(S) &&
          !(S->Kind == Symbol::Named && S->Left.isValid() &&
            isMadeOf(S->Left, Counts)))
        return false;
      ++Counted;
    }
    if (!T.Factors.empty() && (!Counted || std::abs(T.Numerator) != 1))
      return false;
    Any |= Counted;
  }
  return Any;
}

/// An offset is rarely a whole row, but is made of the same counts as one.
std::optional<Count> madeOfRowCounts(const Survey &C, const Quantity &Q) {
  const Transfer &T = Q.In;
  const Endpoint &Side = Q.Of->Is;
  const Buffer *B = Side.buffer();
  if (!B)
    return std::nullopt;
  const Usage &U = C.usage(B);
  for (const Span &Each : U.Spans) {
    const Term *Whole = Each.Bytes.Shape.asTerm();
    const Symbol *Element = Whole ? sizeOfIn(*Whole) : nullptr;
    if (!Element)
      continue;
    Symbols Counts;
    addCounts(Each.Bytes.Shape, Element, Counts);
    for (auto [Other, Its] :
         llvm::ArrayRef(U.Sides).take_front(limits::UsesSearched))
      addCounts(Other->xInBytes(*Its) + Its->Linear.Offset.Shape, Element,
                Counts);
    for (const Access *A :
         llvm::ArrayRef(U.Accesses).take_front(limits::UsesSearched))
      addCounts(A->Where.Offset.Shape, Element, Counts);
    // What a bounds test adds to a count is a count as well.
    for (const Guard *G = T.Guards.get(); G; G = G->Older.get())
      if (Symbols Added; addTerms(G->Left.Shape, Added) &&
                         addTerms(G->Right.Shape, Added) && Added.size() > 2 &&
                         llvm::any_of(Added, [&](const Symbol *S) {
                           return Counts.contains(S);
                         }))
        Counts.insert(Added.begin(), Added.end());
    if (isMadeOf(Side.X.Shape, Counts))
      return Count{Polynomial(Element), remarkOn(Each, *B, Polynomial(Element)),
                   Each.Bytes.Path, true, &Each};
  }
  return std::nullopt;
}

/// A constant offset that lands inside an element, though whole ones move.
std::optional<Count> insideAnElement(const Survey &C, const Quantity &Q) {
  const Transfer &T = Q.In;
  const Endpoint &Side = Q.Of->Is;
  const Buffer *B = Side.buffer();
  std::optional<int64_t> Offset = Side.X.integer();
  const Term *Row = T.Width.Shape.asTerm();
  const Symbol *Element = Row ? sizeOfIn(*Row) : nullptr;
  if (!B || !Offset || !Element || byteDegree(Side.X.Shape) != 0 ||
      !Side.Linear.Offset.is(0))
    return std::nullopt;
  std::optional<int64_t> Bytes = Element->Definition.asInteger();
  std::optional<Multiple> Shown =
      findCount(T.Width.Shape / Polynomial(Element), C.usage(B));
  bool Typed = B->Holds.Bytes == Bytes ||
               (!B->Holds.Bytes && B->Width.Shape.mentions(Element) && Shown);
  if (!Bytes || !Typed || *Offset % *Bytes == 0)
    return std::nullopt;
  return Count{Polynomial(Element),
               {B->At, llvm::formatv("{0} holds elements of {1} bytes, and "
                                     "byte {2} lies inside one",
                                     nameOf(*B), *Bytes, *Offset)},
               T.Width.Path};
}

} // namespace cudatidy::evidence
