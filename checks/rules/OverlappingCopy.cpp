// cuda-overlapping-copy
#include "diagnose/Rule.h"

namespace cudatidy::rules {

/// \p P without its sign, or invalid if it is 0 or its terms disagree.
static Polynomial magnitude(const Polynomial &P) {
  auto IsPositive = [](const Term &T) { return T.Numerator > 0; };
  if (!P.isValid() || P.isZero())
    return Polynomial::invalid();
  if (llvm::all_of(P.terms(), IsPositive))
    return P;
  return llvm::none_of(P.terms(), IsPositive) ? 0 - P : Polynomial::invalid();
}

static bool isWhole(const Polynomial &P) {
  return P.isValid() && llvm::all_of(P.terms(), [](const Term &T) {
           return T.Denominator == 1 &&
                  llvm::all_of(T.Factors,
                               [](const Factor &F) { return F.Power > 0; });
         });
}

/// Whether a condition on the way to \p Op may keep \p Count small.
static bool mayBeCapped(const Polynomial &Count, const Event &Op) {
  for (const Guard *G = Op.Guards.get(); G; G = G->Older.get()) {
    const Symbol &Test = *G->Test;
    if (!Count.find(
            [&](const Symbol &S) { return dependsOn(Polynomial(&Test), &S); }))
      continue;
    Polynomial Slack = valueOf(Test.Right - Test.Left) * (G->Holds ? 1 : -1);
    bool LeavesItFree = Test.Operator == '='
                            ? !G->Holds
                            : (Slack - Count).asInteger().has_value();
    if (!LeavesItFree)
      return true;
  }
  return false;
}

/// Whether \p Count is a number like `n - 1`, which nothing in sight keeps
/// below 2. A remainder or a minimum may be there to do just that.
static bool isFreeCount(const Polynomial &Count, const Event &Op) {
  auto Grows = [](const Term &T) {
    return T.Numerator > 0 && !T.Factors.empty();
  };
  return isWhole(Count) && llvm::any_of(Count.terms(), Grows) &&
         !Count.find([](const Symbol &S) {
           return S.Kind != Symbol::Input || S.Varies;
         }) &&
         !mayBeCapped(Count, Op);
}

/// Whether a range of \p Length meets itself when moved by \p Gap. A free count
/// of gaps does so unless it is 0 or 1, and no one writes a count for those.
static bool meetsItself(const Polynomial &Length, const Polynomial &Gap,
                        const Event &Op) {
  return Gap.isValid() && (provablyExceeds(Length, Gap) ||
                           isFreeCount(valueOf(Length) / Gap, Op));
}

static Polynomial startOf(const Transfer &T, const Endpoint &Side) {
  Polynomial Start = Side.Linear.Offset.Shape + T.xInBytes(Side);
  return Side.Y.is(0) ? Start : Start + Side.Y.Shape * T.pitchInBytes(Side);
}

static bool copiesWithinOneBuffer(const Transfer &T) {
  const Buffer *B = T.Dst.buffer();
  // Fortran defines an assignment between overlapping sections, and one table
  // row stands for all the blocks that its loop allocated.
  return T.Does == api::Action::Copy && !isFortran(T.In) && B &&
         B == T.Src.buffer() && !B->IsTableRow && !B->IsOneOfSeveral &&
         T.Dst.isLinear() && T.Src.isLinear() && T.Dst.Z.is(0) &&
         T.Src.Z.is(0) && T.Depth.is(1) && !T.Height.is(0) && !T.Width.is(0);
}

static void report(Context &C, const Transfer &T, const Size &Length,
                   const Polynomial &Gap, llvm::StringRef Unit) {
  Suspicion &S = C.report(
      T, "ranges", nullptr,
      phrase("source and destination of {0} overlap, which is undefined: it "
             "copies {1} {2}, and they start {3} apart",
             quoted(T.Name), amount(Length), Unit,
             amount(Size(Gap, Length.Path))));
  const Buffer &B = *T.Dst.buffer();
  if (B.Kind != Buffer::Foreign)
    S.Because.push_back(allocationOf(B));
  S.Clash = {T.Dst.Linear.Offset.Path, T.Src.Linear.Offset.Path};
  // Small copies come out right on a GPU.
  S.Proof.Expected = Evidence::Tolerated;
  corrected(S).Dst.Linear.Into = std::make_shared<Buffer>(B);
}

static void checkAll(Context &C) {
  for (const Transfer &T : C.transfers()) {
    if (!copiesWithinOneBuffer(T))
      continue;
    // Invalid for a copy onto itself, which is harmless.
    Polynomial Gap = magnitude(valueOf(startOf(T, T.Dst) - startOf(T, T.Src)));
    if (meetsItself(T.widthInBytes(), Gap, T)) {
      report(C, T, Size(T.widthInBytes(), T.Width.Path), Gap, "bytes");
      continue;
    }
    // Rows may interleave, so only a move by whole rows is sure to hit others.
    Polynomial Pitch = valueOf(T.pitchInBytes(T.Dst));
    if (T.isOneRow() || !sameValue(Pitch, T.pitchInBytes(T.Src)))
      continue;
    Polynomial Rows = Gap / Pitch;
    if (isWhole(Rows) && meetsItself(T.Height.Shape, magnitude(Rows), T))
      report(C, T, T.Height, Rows, "rows");
  }
}

template <> Rule declare<Checks::OverlappingCopy>() {
  // A size or pitch that is wrong may be all that makes the ranges meet.
  return Rule("cuda-overlapping-copy",
              "a copy whose source and destination overlap", checkAll)
      .yieldsTo(Checks::BytesAsElements)
      .yieldsTo(Checks::MismatchedPitch)
      .yieldsTo(Checks::MismatchedSize);
}

} // namespace cudatidy::rules
