// cuda-pitch-as-index
#include "diagnose/Rule.h"

namespace cudatidy::rules {

// A pitch is always a multiple of any power of two up to this.
constexpr unsigned PitchGrain = 128;

/// Whether \p Pitch is meant to be the distance in bytes between B's rows.
static bool describes(const Symbol &Pitch, const Buffer &B, unsigned Element) {
  // Memory that was sized to take the pitch as a count of elements.
  if (byteDegree(B.Bytes.Shape) == 2)
    return false;
  if (B.Pitch.Shape == Polynomial(&Pitch) ||
      (B.Kind != Buffer::Pitched && B.Bytes.Shape.mentions(&Pitch) &&
       byteDegree(B.Bytes.Shape) == 1 && Pitch.Left.find([](const Symbol &S) {
         return S.IsBytes && S.Definition != 1;
       })))
    return true;
  if (B.Kind != Buffer::Foreign && B.Kind != Buffer::Pitched)
    return false;
  // Failing that, it is declared to be a pitch, or is that of such elements.
  const Term *Row = Pitch.Left.asTerm();
  const Symbol *Scale = Row ? sizeOfIn(*Row) : nullptr;
  return !Pitch.Left.isValid() || (Scale && Scale->Definition == Element);
}

/// The terms of \p Count that \p Test accepts.
static Polynomial termsOf(const Polynomial &Count,
                          llvm::function_ref<bool(const Term &)> Test) {
  Polynomial Part;
  for (const Term &T : Count.terms())
    if (Test(T))
      Part = Part + Polynomial(T);
  return Part;
}

static Suspicion &reportTooFar(Context &C, const Advance &A,
                               const Polynomial &Rows, const Symbol *Pitch) {
  const Element &To = A.Base.To;
  Suspicion &S = C.report(
      A, A.Count.Shape - Rows + Rows / C.sizeOf(To.Bytes),
      phrase("{it} is a pitch in bytes but indexes {0}, so each row lands "
             "{1} times too far",
             quoted((pointeeName(A.Base) + " *").str()), To.Bytes));
  S.Within = Pitch;
  return S;
}

/// Whether what an index has beside its \p Rows may be in bytes too, so that
/// dividing the pitch would mend a part of it.
static bool mayHaveBytesBeside(const Advance &A, const Polynomial &Rows) {
  const Polynomial Beside = A.Count.Shape - Rows;
  return llvm::any_of(Beside.terms(), [&](const Term &T) {
    return byteDegree(T) > 0 || T.Numerator % A.Base.To.Bytes == 0;
  });
}

/// The converse, for a byte pointer: `base + y * stride + x`.
static bool hasOnlyBytesBeside(const Context &C, const Advance &A,
                               const Polynomial &Rows) {
  Polynomial Beside = A.Count.Shape - Rows;
  for (const Advance &Outer : C.Run.all<Advance>())
    if (Outer.When == A.When && Outer.Base.To.Bytes == 1 &&
        Outer.Base.Into == A.Base.Into && Outer.At.contains(A.At) &&
        Outer.At.key() != A.At.key())
      Beside = Beside + Outer.Count.Shape;
  return Beside.isZero() || byteDegree(Beside) == 1;
}

static bool checkGrantedPitch(Context &C, const Advance &A, const Buffer &B) {
  const Symbol *Pitch = pitchIn(A.Count.Shape);
  unsigned Element = A.Base.To.Bytes;
  if (!Pitch || !describes(*Pitch, B, Element))
    return false;
  Polynomial Rows = termsOf(A.Count.Shape, [&](const Term &T) {
    return T.powerOf(Pitch) == 1 && byteDegree(Polynomial(T)).value_or(0) >= 1;
  });
  if (!Rows.isZero()) {
    Suspicion &S = reportTooFar(C, A, Rows, Pitch);
    if (PitchGrain % Element == 0 && byteDegree(Rows) == 1 &&
        !mayHaveBytesBeside(A, Rows))
      S.Cure =
          scaleBy(Remedy::Divide, C.sizeOf(Element), B.Width.Path, {A.Base.To});
    return true;
  }

  // Divided by the size of a smaller type, with nothing to make up for it.
  for (const Term &T : A.Count.Shape.terms()) {
    const Symbol *Divisor = T.powerOf(Pitch) == 1 ? sizeOfIn(T, -1) : nullptr;
    if (!Divisor || !provablyExceeds(Element, Divisor->Definition) ||
        byteDegree(Polynomial(T)) != 0)
      continue;
    Polynomial Wrong(Divisor);
    Rows =
        termsOf(A.Count.Shape, [&](const Term &U) { return U.powerOf(Pitch); });
    Suspicion &S = C.report(
        A, A.Count.Shape - Rows + Rows * Wrong / C.sizeOf(Element),
        phrase("{it} is a pitch in units of {0} bytes but indexes {1}, whose "
               "elements have {2}",
               amount(Wrong), quoted((pointeeName(A.Base) + " *").str()),
               Element));
    S.Within = Pitch;
    return true;
  }
  return false;
}

/// A size that a copy uses as this buffer's pitch, and an index as its stride.
static void checkCopiedPitch(Context &C, const Advance &A, const Buffer &B) {
  const Usage &U = C.usage(&B);
  for (const Span &Each : U.Spans) {
    const Polynomial &Pitch = Each.Bytes.Shape;
    if (Each.Kind != Span::Pitch || Pitch.asInteger() ||
        byteDegree(Pitch).value_or(-1) < 0 || holdsPitch(Pitch) ||
        findCount(Pitch, U) || isOfOtherBranch(Each, B, A))
      continue;
    bool Seen = false;
    Polynomial Rows = termsOf(A.Count.Shape, [&](const Term &T) {
      Polynomial Row = Polynomial(T) / Pitch;
      Seen |= isIndexProduct(Row);
      return byteDegree(Row) == 0 && varies(Row);
    });
    if (!Seen)
      continue;
    const Symbol *Part = Pitch.find([](const Symbol &S) { return S.IsBytes; });
    Suspicion &S = reportTooFar(C, A, Rows, Part ? Part : Pitch.symbols()[0]);
    S.Because.push_back({Each.At, "this call takes it as the pitch in bytes"});
    if (byteDegree(Pitch) == 1 && !mayHaveBytesBeside(A, Rows) &&
        Pitch.mentions(C.sizeOf(A.Base.To.Bytes).asSymbol()))
      S.Cure = scaleBy(Remedy::Divide, C.sizeOf(A.Base.To.Bytes),
                       Each.Bytes.Path, {A.Base.To});
    return;
  }
}

/// What \p Count may multiply a row's number by.
static llvm::SmallVector<Polynomial, 4> rowStrides(const Polynomial &Count) {
  llvm::SmallVector<Polynomial, 4> Strides;
  for (const Symbol *Row : Count.symbols())
    if (Row->Kind == Symbol::Index)
      Strides.push_back(Count.strideOf(Row));
  // A pitch in elements, unless a constant factor may make it bytes again.
  const Symbol *Pitch = pitchIn(Count);
  for (const Term &T : Count.terms())
    if (const Symbol *Divisor =
            T.powerOf(Pitch) == 1 ? sizeOfIn(T, -1) : nullptr) {
      Polynomial Stride = Polynomial(Pitch) / Polynomial(Divisor);
      const Polynomial Bytes = valueOf(Polynomial(T));
      if (Bytes.asTerm() &&
          Bytes.asTerm()->Denominator == Divisor->Definition &&
          Bytes.symbols().size() <= 2 &&
          T.Factors.size() + (T.Numerator != 1) <= 3)
        Strides.push_back(Stride);
    }
  return Strides;
}

/// The converse: a stride in elements that moves a byte pointer.
static void checkElementStride(Context &C, const Advance &A, const Buffer &B) {
  const Usage &U = C.usage(&B);
  for (const Polynomial &Stride : rowStrides(A.Count.Shape)) {
    const Term *T = Stride.asTerm();
    const Symbol *Pitch = pitchIn(Stride);
    if (!T || Stride.asInteger() || varies(Stride))
      continue;
    std::optional<Multiple> Shown = findCount(Stride, U, /*SkipIndexed=*/true);
    Polynomial Element =
        Shown && Shown->Exact && !isOfOtherBranch(*Shown->Shown, B, A)
            ? Shown->Element
            : Polynomial::invalid();
    if (const Symbol *Divisor = sizeOfIn(*T, -1);
        Divisor && Pitch && B.Kind == Buffer::Foreign &&
        Divisor->Definition == B.Holds.Bytes &&
        Stride * Polynomial(Divisor) == Polynomial(Pitch))
      Element = Polynomial(Divisor);
    // Memory that is also read byte by byte may be laid out in any way.
    if (!Element.isValid() ||
        (!Pitch && llvm::any_of(U.Accesses, [](auto *Use) {
          return Use->Where.To.Bytes == 1;
        })))
      continue;
    Polynomial Rows = termsOf(A.Count.Shape, [&](const Term &Each) {
      return byteDegree(Polynomial(Each) / Stride) == 0 &&
             Polynomial(Each).mentions(Stride.symbols()[0]);
    });
    Suspicion &S = C.report(
        A, A.Count.Shape - Rows + Rows * Element,
        phrase("{it} is a stride in elements but moves a byte pointer, so "
               "each row lands {0} times too near",
               amount(Element)));
    S.Within = Pitch ? Pitch : Stride.symbols()[0];
    if (Shown)
      S.Because.push_back(remarkOn(*Shown->Shown, B, Element));
    // On pitched memory, scaling the width would still ignore the pitch.
    if ((Pitch || B.Kind != Buffer::Pitched) && hasOnlyBytesBeside(C, A, Rows))
      S.Cure = scaleBy(Remedy::Multiply, Element, A.Count.Path, {B.Holds});
    return;
  }
}

static void checkAll(Context &C) {
  for (const Advance &A : C.Run.all<Advance>()) {
    const Buffer *B = A.Base.Into.get();
    if (!B || !A.Base.To.Bytes)
      continue;
    if (A.Base.To.Bytes == 1)
      checkElementStride(C, A, *B);
    else if (!checkGrantedPitch(C, A, *B))
      checkCopiedPitch(C, A, *B);
  }
}

template <> Rule declare<Checks::PitchAsIndex>() {
  return Rule("cuda-pitch-as-index",
              "a byte pitch that indexes a typed pointer, or the converse",
              checkAll)
      .supersedes(Checks::TruncatedPitch)
      .excusedOnlyOnSameMemory();
}

} // namespace cudatidy::rules
