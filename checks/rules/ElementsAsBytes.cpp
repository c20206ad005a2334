// cuda-elements-as-bytes
#include "rules/Queries.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace cudatidy::rules {
namespace {

using api::Unit;

/// Why a size is taken to count elements.
struct Reason {
  Polynomial Element;
  Remark Shown;
  Route Example;
  /// Scaling by Element is all that is missing.
  bool Certain = true;
};

/// `n + 1`, as for the rows of a sparse matrix, where `n` counts the elements.
std::optional<Reason> fromNearCount(const Context &C, const Polynomial &Shape,
                                    const Buffer &B) {
  const Symbol *Sum = Shape.asSymbol();
  if (!Sum || Sum->Kind != Symbol::Named ||
      std::abs(Sum->Left.constantTerm()) != 1)
    return std::nullopt;
  std::optional<Count> Found =
      findCount(Sum->Left - Sum->Left.constantTerm(), C.usage(&B));
  if (!Found || !Found->Exact || !sameValue(Found->Element, B.Holds.Bytes))
    return std::nullopt;
  return Reason{Found->Element, remarkOn(*Found->Shown, B, Found->Element),
                Found->Shown->Bytes.Path};
}

std::optional<Reason> fromSpans(const Context &C, const Transfer &T,
                                const Polynomial &Shape, const Buffer *B) {
  if (!B)
    return std::nullopt;
  std::optional<Count> Found = findCount(Shape, C.usage(B));
  if (!Found)
    return fromNearCount(C, Shape, *B);
  // Untyped memory may hold another type on each side of a branch.
  auto IsOtherSide = [&](const Span &Each) {
    return Each.Bytes.Shape == Found->Shown->Bytes.Shape &&
           excludeEachOther(Each.Guards.get(), T.Guards.get());
  };
  if (!B->Holds.Bytes && llvm::any_of(C.usage(B).Spans, IsOtherSide))
    return std::nullopt;
  // With several channels to a pixel, the missing factor may be any of them.
  Polynomial Rest = Found->Shown->Bytes.Shape / Shape / Found->Element;
  return Reason{Found->Element, remarkOn(*Found->Shown, *B, Found->Element),
                Found->Shown->Bytes.Path,
                Found->Exact || !integerOf(Rest) || Rest == T.Height.Shape ||
                    Rest == T.Height.Shape * T.Depth.Shape};
}

/// `bytes / sizeof(T)` or a declared count, with memory that holds T.
std::optional<Reason> fromItself(Context &C, const Size &S, const Pointer &P) {
  const Term *T = S.Shape.asTerm();
  if (!T || !T->isPlainProduct() || (P.Into && P.Into->Kind != Buffer::Foreign))
    return std::nullopt;
  const Symbol *Alone = S.Shape.asSymbol();
  if (Alone && Alone->IsElements && P.To.Bytes > 1)
    return Reason{C.sizeOf(P.To.Bytes), {}, nullptr};
  const Symbol *Divisor = sizeOfIn(*T, -1);
  if (!Divisor || T->Factors.size() != 2 || byteDegree(*T) > 0 ||
      (P.Into && Divisor->Definition != P.To.Bytes))
    return std::nullopt;
  const Step *Division = findStep(
      S.Path, [&](const Step &Each) { return Each.Kind == Step::SizeOf; });
  return Reason{Polynomial(Divisor),
                {Division ? Division->At : Site(),
                 "dividing by this turns bytes into elements"},
                S.Path};
}

/// The size is right as it stands for memory that is used byte by byte.
bool fitsByteData(const Context &C, const Polynomial &Shape,
                  const Endpoint &Side, unsigned PeerBytes = 0) {
  const Buffer *B = Side.buffer();
  if (!B)
    return false;
  // Then a shorter copy is likely to be one plane.
  bool IsCopiedWhole = llvm::any_of(C.usage(B).Spans, [&](const Span &Each) {
    return Each.Kind == Span::Copied &&
           sameValue(Each.Bytes.Shape, B->Bytes.Shape);
  });
  return llvm::any_of(C.usage(B).Spans, [&](const Span &Each) {
    bool OfBytes = Each.Kind == Span::Indexed ? Each.AccessBytes == 1
                   : B->Kind == Buffer::Foreign
                       ? B->Holds.Bytes == 1
                       : B->Holds.Bytes == 1 && Each.Kind == Span::Allocated;
    Polynomial Ratio = valueOf(Each.Bytes.Shape) / valueOf(Shape);
    // `w * h * 4` bytes hold as many of the other side's elements of that size.
    return OfBytes && Ratio.asTerm() &&
           (PeerBytes < 2 || Ratio != PeerBytes || IsCopiedWhole) &&
           !findCount(Shape, Usage{{Each}, {}, {}, {}}) &&
           llvm::all_of(Ratio.asTerm()->Factors,
                        [](const Factor &F) { return F.Power > 0; });
  });
}

std::optional<Reason> fromLikeMemory(Context &C, const Transfer &T) {
  std::optional<Count> Found = findCountOfLikeMemory(C, T);
  if (!Found)
    return std::nullopt;
  return Reason{
      Found->Element,
      {Found->Shown->At, "the same count is scaled here, for memory of " +
                             quoted(elementOf(T.Dst).Name)},
      Found->Shown->Bytes.Path,
      Found->Exact};
}

using Symbols = llvm::SmallPtrSet<const Symbol *, 8>;

void addCounts(const Polynomial &Bytes, const Symbol *Element, Symbols &To) {
  for (const Term &T : Bytes.terms())
    if (T.powerOf(Element) == 1 && byteDegree(T) == 1)
      for (const Factor &F : T.Factors)
        if (!F.Base->IsBytes && !F.Base->Varies && F.Power == 1)
          To.insert(F.Base);
}

/// The symbols in a sum such as `x + width`, or nothing if it is no plain sum.
bool addTerms(const Polynomial &Sum, Symbols &To, unsigned Depth = 3) {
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

bool isMadeOf(const Polynomial &Shape, const Symbols &Counts) {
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
std::optional<Reason> fromCounts(const Context &C, const Transfer &T,
                                 const Endpoint &Side) {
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
    for (auto [Other, Its] : llvm::ArrayRef(U.Sides).take_front(32))
      addCounts(Other->xInBytes(*Its) + Its->Linear.Offset.Shape, Element,
                Counts);
    for (const Access *A : llvm::ArrayRef(U.Accesses).take_front(32))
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
      return Reason{Polynomial(Element),
                    remarkOn(Each, *B, Polynomial(Element)), Each.Bytes.Path};
  }
  return std::nullopt;
}

/// A constant offset that lands inside an element, though whole ones move.
std::optional<Reason> fromMisalignment(Context &C, const Transfer &T,
                                       const Endpoint &Side) {
  const Buffer *B = Side.buffer();
  std::optional<int64_t> Offset = Side.X.integer();
  const Term *Row = T.Width.Shape.asTerm();
  const Symbol *Element = Row ? sizeOfIn(*Row) : nullptr;
  if (!B || !Offset || !Element || byteDegree(Side.X.Shape) != 0 ||
      !Side.Linear.Offset.is(0))
    return std::nullopt;
  std::optional<int64_t> Bytes = Element->Definition.asInteger();
  std::optional<Count> Shown =
      findCount(T.Width.Shape / Polynomial(Element), C.usage(B));
  bool Typed = B->Holds.Bytes == Bytes ||
               (!B->Holds.Bytes && B->Width.Shape.mentions(Element) && Shown);
  if (!Bytes || !Typed || *Offset % *Bytes == 0)
    return std::nullopt;
  return Reason{Polynomial(Element),
                {B->At, llvm::formatv("{0} holds elements of {1} bytes, and "
                                      "byte {2} lies inside one",
                                      nameOf(*B), *Bytes, *Offset)},
                T.Width.Path};
}

Suspicion &report(Context &C, const Transfer &T, const std::string &Slot,
                  const Size &Wrong, const Reason &Why) {
  std::optional<int64_t> Bytes = integerOf(Why.Element);
  Suspicion &S = C.report(
      T, Slot, Wrong.Path,
      llvm::formatv(" counts elements{0}, but {1} takes its {2} in bytes",
                    Bytes ? llvm::formatv(" of {0} bytes", *Bytes).str() : "",
                    quoted(T.Name), Slot));
  S.Because.push_back(Why.Shown);
  if (Why.Certain)
    S.Cure = scaleBy(Remedy::Multiply, Why.Element, Why.Example,
                     {T.Dst.memory().To, T.Src.memory().To});
  return S;
}

/// The copy is as long as one side, whose own size was scaled to bytes.
bool fillsWhole(const Transfer &T, const Endpoint &Side) {
  const Buffer *B = Side.buffer();
  return B && !isAllocation(T) && sameValue(B->Bytes.Shape, T.Width.Shape) &&
         B->Bytes.Shape.asTerm() && sizeOfIn(*B->Bytes.Shape.asTerm());
}

void checkWidth(Context &C, const Transfer &T) {
  // An arena's size may be scaled in its height.
  if (isAllocation(T) && byteDegree(T.Height.Shape * T.Depth.Shape) != 0)
    return;
  std::optional<Reason> Why;
  for (const Side &Each : sidesOf(T)) {
    if (fillsWhole(T, Each.Is) ||
        fitsByteData(C, T.Width.Shape, Each.Is, elementOf(Each.Other).Bytes))
      return;
    std::optional<Reason> Own =
        fromSpans(C, T, T.Width.Shape, Each.Is.buffer());
    if (!Own && !isAllocation(T) && !Each.Is.isArray())
      Own = fromItself(C, T.Width, Each.Is.Linear);
    if (Own && (!Why || (Own->Certain && !Why->Certain)))
      Why = Own;
  }
  if (!Why)
    Why = fromLikeMemory(C, T);
  if (!Why)
    return;
  Suspicion &S =
      report(C, T, T.Dimensions > 1 ? "width" : "size", T.Width, *Why);
  corrected(S).Width = T.Width.Shape * Why->Element;
}

void checkSide(Context &C, const Transfer &T, const Side &Each) {
  const Endpoint &Is = Each.Is;
  if (T.PitchUnit == Unit::Bytes && Is.Pitch.isKnown() && !Is.isArray() &&
      !T.isOneRow()) {
    std::optional<Reason> Why = fromSpans(C, T, Is.Pitch.Shape, Is.buffer());
    if (!Why)
      Why = fromItself(C, Is.Pitch, Is.Linear);
    if (Why && !fitsByteData(C, Is.Pitch.Shape, Is) &&
        !(T.Width.Shape == Is.Pitch.Shape &&
          fitsByteData(C, Is.Pitch.Shape, Each.Other))) {
      Suspicion &S = report(C, T, Each.Prefix + "pitch", Is.Pitch, *Why);
      (corrected(S).*Each.Member).Pitch = Is.Pitch.Shape * Why->Element;
    }
  }
  if (T.XUnit != Unit::Bytes || Is.X.is(0) || !Is.X.isKnown())
    return;
  std::optional<Reason> Why = fromCounts(C, T, Is);
  if (!Why)
    Why = fromMisalignment(C, T, Is);
  if (!Why || fitsByteData(C, Is.X.Shape, Is))
    return;
  Suspicion &S = report(C, T, Each.Prefix + "x offset", Is.X, *Why);
  (corrected(S).*Each.Member).X = Is.X.Shape * Why->Element;
}

/// A thread's or a loop's number that moves a byte offset by single bytes.
const Symbol *unitIndex(const Operation &Op, const Polynomial &Offset) {
  return Offset.find([&](const Symbol &S) {
    // `i - i % 4` moves in whole words.
    if (S.Kind != Symbol::Index || Offset.strideOf(&S) != 1 ||
        dependsOn(Offset - Polynomial(&S), &S))
      return false;
    // Any test but a plain bound may pick out the aligned ones.
    for (const Guard *G = Op.Guards.get(); G; G = G->Older.get())
      if (dependsOn(G->Left.Shape, &S) && G->Test->Operator != '<')
        return false;
    return true;
  });
}

/// The terms of \p Offset that vary and that nothing has scaled.
Polynomial columnPart(const Polynomial &Offset) {
  Polynomial Part;
  for (const Term &T : Offset.terms())
    if (!byteDegree(T) && varies(Polynomial(T)))
      Part = Part + Polynomial(T);
  return Part;
}

void checkSurface(Context &C, const Transfer &T) {
  std::optional<int64_t> Bytes = T.ElementBytes.integer();
  if (!Bytes || *Bytes < 2 || !unitIndex(T, T.Dst.X.Shape))
    return;
  Suspicion &S = report(C, T, "x", T.Dst.X,
                        {T.ElementBytes.Shape, {}, T.ElementBytes.Path});
  corrected(S).Dst.X = T.Dst.X.Shape * T.ElementBytes.Shape;
}

/// A GPU faults on a load or store that is not aligned to its size.
void checkAccess(Context &C, const Access &A) {
  const Polynomial &Offset = A.Where.Offset.Shape;
  unsigned Bytes = A.Where.To.Bytes;
  const Symbol *Column =
      A.OnDevice && A.Aligned ? unitIndex(A, Offset) : nullptr;
  if (!Column || C.Run.AlignmentTested.contains(A.Where.Into.get()))
    return;
  Suspicion &S = C.report(
      A, "offset", A.Where.Offset.Path,
      llvm::formatv(" counts elements, but is added to a byte address from "
                    "which {0} is accessed",
                    quoted(A.Where.To.Name)));
  S.Within = Column;
  Polynomial Part = columnPart(Offset);
  correctedAccess(S).Where.Offset = Offset - Part + Part * C.sizeOf(Bytes);
}

} // namespace

void checkElementsAsBytes(Context &C) {
  for (const Transfer &T : C.Run.Transfers) {
    if (T.Does == api::Action::Surface) {
      checkSurface(C, T);
    } else if (!isUnrelatedHostMemory(T, C)) {
      if (T.WidthUnit == Unit::Bytes)
        checkWidth(C, T);
      for (const Side &Each : sidesOf(T))
        checkSide(C, T, Each);
    }
  }
  for (const Access &A : C.Run.Accesses)
    checkAccess(C, A);
}

} // namespace cudatidy::rules
