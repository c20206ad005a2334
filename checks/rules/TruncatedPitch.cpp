// cuda-truncated-pitch
#include "diagnose/Rule.h"

namespace cudatidy::rules {

/// A pitch divided by a size that need not divide it.
static const Symbol *truncatedPitch(const Polynomial &Shape) {
  return Shape.find([](const Symbol &S) {
    std::optional<int64_t> Divisor = integerOf(S.Right);
    return S.Kind == Symbol::Quotient && S.Left.asTerm() && pitchIn(S.Left) &&
           byteDegree(S.Left) == 1 && Divisor && *Divisor > 0 &&
           PitchAlignment % *Divisor;
  });
}

static void checkAdvance(Context &C, const Advance &A) {
  const Symbol *Quotient = truncatedPitch(A.Count.Shape);
  const Buffer *B = A.Base.Into.get();
  if (!Quotient || !B || integerOf(Quotient->Right) != A.Base.To.Bytes)
    return;
  const Symbol *Pitch = pitchIn(Quotient->Left);
  if (isTested(A, Pitch) ||
      (B->Kind != Buffer::Foreign && B->Pitch.Shape != Polynomial(Pitch)))
    return;
  // Rows may be any distance apart, if every user takes the same one.
  const Span *Exact = nullptr;
  bool Rounded = false;
  for (const Span &Each : C.usage(B).Spans)
    if (Each.Kind == Span::Pitch) {
      Rounded |= Each.Bytes.Shape.mentions(Quotient);
      if (Each.Bytes.Shape.mentions(Pitch))
        Exact = &Each;
    }
  if (Rounded && !Exact)
    return;

  Suspicion &S = C.report(
      A, A.Count.Shape.substitute([&](const Symbol &Part) {
        return &Part == Quotient ? Part.Left / C.sizeOf(A.Base.To.Bytes)
                                 : Polynomial(&Part);
      }),
      phrase("{it} drops a remainder, as the {0} bytes of {1} need not "
             "divide a pitch; find the row through a byte pointer",
             A.Base.To.Bytes, quoted(pointeeName(A.Base))));
  S.Within = Quotient;
  if (const Step *Division = findStep(A.Count.Path, [&](const Step &Each) {
        return Each.Kind == Step::Computed &&
               Each.Shape == Polynomial(Quotient);
      }))
    S.At = Division->At;
  if (std::optional<int64_t> Row = integerOf(Pitch->Left);
      Row && *Row > 0 && hasMeasuredPitch(*B) &&
      llvm::alignTo(*Row, PitchAlignment) % A.Base.To.Bytes == 0)
    S.worksOnly(
        phrase("because {0} divides the pitch that this row is usually given",
               A.Base.To.Bytes));
  if (Exact)
    S.Because.push_back({Exact->At, "this call uses the whole pitch"});
}

static void checkAll(Context &C) {
  for (const Advance &A : C.Run.all<Advance>())
    checkAdvance(C, A);
  for (const NarrowPitch &P : C.Run.all<NarrowPitch>()) {
    Suspicion &S = C.report(
        P, "pitch", nullptr,
        phrase("{0} stores a size_t through this pointer, but the "
               "object has {1} bytes, so what follows it is overwritten",
               quoted(P.Allocation->Name), P.Bytes));
    S.At = P.Argument;
    std::get<NarrowPitch>(S.Proof.Corrected).Bytes = sizeof(size_t);
  }
}

template <> Rule declare<Checks::TruncatedPitch>() {
  return Rule("cuda-truncated-pitch",
              "a pitch that loses a remainder or its upper bytes", checkAll)
      .supersedes(Checks::MismatchedPitch)
      .excusedOnlyOnSameMemory();
}

} // namespace cudatidy::rules
