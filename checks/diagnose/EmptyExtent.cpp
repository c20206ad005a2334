#include "diagnose/EmptyExtent.h"
#include "diagnose/Sight.h"

namespace cudatidy::rules {

using api::Role;

static bool isExtent(Role Means) {
  return Means >= Role::Width && Means <= Role::Depth;
}

static bool wasNeverSet(const Size &S) {
  return hasStep(S.Path, Step::Cleared) && !hasStep(S.Path, Step::Stored);
}

/// A remainder that comes to nothing, or a count from a caller, may be meant.
static bool isMistakenZero(const Context &C, const Transfer &T,
                           Size Transfer::*Axis) {
  const Size &S = T.*Axis;
  if (!S.is(0))
    return false;
  // A mipmap's level stops at 1, where halving goes on to 0.
  if (const Step *Last = findStep(
          S.Path, [](const Step &Each) { return Each.Kind == Step::Computed; }))
    return Last->Name == "/" && Last->From && !Last->From->Shape.isZero() &&
           T.Dimensions == 3 && (T.Dst.isArray() || T.Src.isArray());
  if (wasNeverSet(S))
    return true;
  if (T.Width.is(0) && T.Height.is(0))
    return false;
  if (Axis == &Transfer::Depth)
    return true;
  // A function may answer 0 for a case that other tests keep from the copy.
  if (findStep(S.Path, [&](const Step &At) {
        return At.Kind == Step::Returned && C.sight().waysTo(At) != Sight::One;
      }))
    return false;
  if (!hasStep(S.Path, Step::Passed))
    return true;
  // The height that a 1D array was allocated with.
  return Axis == &Transfer::Height &&
         llvm::any_of(sidesOf(T), [](const Side &Each) {
           const Buffer *B = Each.Is.buffer();
           return B && B->Kind == Buffer::Array && B->Rows.is(0);
         });
}

/// The length that a buffer of \p T has along \p Axis, absent counting as 1.
static std::pair<const Buffer *, Polynomial> lengthAlong(const Transfer &T,
                                                         Size Transfer::*Axis) {
  for (const Side &Each : sidesOf(T)) {
    const Buffer *B = Each.Is.buffer();
    if (!B || B->Kind == Buffer::Foreign)
      continue;
    const Size &Length = Axis == &Transfer::Depth    ? B->Slices
                         : Axis == &Transfer::Height ? B->Rows
                                                     : B->Width;
    if (Length.isKnown())
      return {B, Length.is(0) ? Polynomial(1) : Length.Shape};
  }
  return {nullptr, Polynomial::invalid()};
}

/// Whether the rows of \p B are those of \p T several times over.
static bool mayStackSlices(const Buffer &B, const Transfer &T) {
  const Polynomial Times = valueOf(B.Rows.Shape) / valueOf(T.Height.Shape);
  const Term *Count = Times.asTerm();
  return B.Kind == Buffer::Pitched && Count && Times != 1 &&
         Count->Denominator == 1 &&
         llvm::all_of(Count->Factors,
                      [](const Factor &F) { return F.Power > 0; });
}

Suspicion *reportZeroExtent(Context &C, const Transfer &T,
                            llvm::StringRef Consequence) {
  const std::pair<Size Transfer::*, llvm::StringRef> Axes[] = {
      {&Transfer::Width, "width"},
      {&Transfer::Height, "height"},
      {&Transfer::Depth, "depth"}};
  bool OnlyExtents = llvm::all_of(
      T.Unset, [](const UnsetField &F) { return isExtent(F.Means); });
  for (unsigned Number = T.Dimensions; Number--;) {
    auto [Axis, Name] = Axes[Number];
    auto Unset = llvm::find_if(T.Unset, [&](const UnsetField &F) {
      return F.Means == Role(int(Role::Width) + Number);
    });
    bool IsUnset = OnlyExtents && Unset != T.Unset.end();
    if (!IsUnset && !isMistakenZero(C, T, Axis))
      continue;
    const Size &Zero = T.*Axis;
    Suspicion &S = C.report(
        T, Name, Zero.Path,
        IsUnset ? phrase("the {0} is never set, so {1} reads an "
                         "arbitrary one",
                         Name, quoted(T.Name))
                : phrase("the {0} is {1}, so {2} {3}", Name,
                         wasNeverSet(Zero) ? "never set and stays 0" : "0",
                         quoted(T.Name), Consequence));
    auto [B, Length] = lengthAlong(T, Axis);
    bool IsFlat = Number > 0 && Length == 1;
    Transfer &Right = corrected(S);
    Right.Unset.clear();
    for (auto [Each, Unused] : Axes)
      if (!(Right.*Each).isKnown() || (Right.*Each).is(0)) {
        Polynomial Own = lengthAlong(T, Each).second;
        Right.*Each = Own.isValid() ? Own : Polynomial(1);
      }
    if (B && !T.isAllocation()) {
      S.Because.push_back(allocationOf(*B));
      if (IsFlat)
        S.Because.back().Text +=
            llvm::formatv("; a copy or set of all of it has {0} 1", Name);
    }
    // With another axis empty too, this fix alone would not be the cure.
    if (IsFlat && !IsUnset && !mayStackSlices(*B, T) && !T.Width.is(0) &&
        !(T.Height.is(0) && T.Depth.is(0)))
      S.Cure.Kind = Remedy::One;
    return &S;
  }
  return nullptr;
}

} // namespace cudatidy::rules
