// A size in Fortran that a plain number has scaled to bytes.
#include "api/Cudafor.h"
#include "evidence/Units.h"

namespace cudatidy::evidence {

/// The offset in the last pass of the loop, if nothing else tests the pass.
static Polynomial lastOffset(const Transfer &T, const Polynomial &Offset) {
  const Symbol *Pass = T.Within ? T.Within->Pass : nullptr;
  unsigned Tests = 0;
  for (const Guard *G = T.Guards.get(); G && Pass; G = G->Older.get())
    Tests += dependsOn(G->Left.Shape, Pass) || dependsOn(G->Right.Shape, Pass);
  if (Tests != 1 || !Pass->Left.isValid())
    return Offset;
  return Offset + Offset.strideOf(Pass) * (Pass->Left - 1 - Polynomial(Pass));
}

/// Whether \p T runs off its memory or its rows, or over what it just wrote.
static bool goesAstray(const Transfer &T) {
  Polynomial Width = T.widthInBytes();
  return llvm::any_of(sidesOf(T), [&](const Side &Each) {
    const Polynomial &Offset = Each.Is.Linear.Offset.Shape;
    Polynomial Pitch = T.pitchInBytes(Each.Is);
    bool HasRows = T.Dimensions > 1 && !T.isOneRow();
    if (HasRows && provablyExceeds(Width, Pitch))
      return true;
    if (T.Within && !HasRows && &Each.Is == &T.Dst &&
        sameValue(Offset.strideOf(T.Within->Pass), T.Width.Shape))
      return true;
    const Buffer *B = Each.Is.buffer();
    if (!B || B->Kind == Buffer::Foreign)
      return false;
    Polynomial Reach = Width;
    if (HasRows && T.Height.integer())
      Reach = Pitch * (T.Height.Shape - 1) + Width;
    else if (HasRows && provablyExceeds(Pitch * T.Height.Shape, B->Bytes.Shape))
      return true;
    return provablyExceeds(Reach, B->Bytes.Shape) ||
           provablyExceeds(lastOffset(T, Offset) + Reach, B->Bytes.Shape);
  });
}

/// Whether \p Given is written as a product with the number \p Bytes, or is a
/// number that is all the bytes of one side.
static bool hasFactor(const Transfer &T, const Size &Given, int64_t Bytes) {
  auto IsScale = [&](const Route &Operand) {
    return Operand && integerOf(Operand->Shape) == Bytes;
  };
  auto Scales = [&](const Step &Each) {
    return Each.Kind == Step::Computed && Each.At &&
           (IsScale(Each.From) || IsScale(Each.Other));
  };
  auto IsMultiple = [&](const Term &Each) {
    return Each.Numerator % Bytes == 0 ||
           llvm::any_of(Each.Factors, [&](const Factor &F) {
             return F.Power > 0 && F.Base->Definition == Bytes;
           });
  };
  if (!Given.isKnown() || byteDegree(Given.Shape).value_or(0) ||
      !llvm::all_of(Given.Shape.terms(), IsMultiple))
    return false;
  return findStep(Given.Path, Scales) ||
         llvm::any_of(sidesOf(T), [&](const Side &Each) {
           return Each.Is.buffer() &&
                  sameValue(Given.Shape, Each.Is.buffer()->Bytes.Shape);
         });
}

Polynomial literalScale(const Transfer &T, const Size &Given) {
  std::optional<int64_t> Bytes = T.ElementBytes.integer();
  if (!api::isCudafor(*T.Call) || T.isAllocation() || Bytes < 2 ||
      !hasFactor(T, Given, *Bytes) || !goesAstray(T))
    return Polynomial::invalid();
  auto Unscaled = [&](Transfer Right, const Size *Except) {
    const Size *Written[] = {&T.Width, &T.Dst.Pitch, &T.Src.Pitch};
    Size *Changed[] = {&Right.Width, &Right.Dst.Pitch, &Right.Src.Pitch};
    for (auto [Old, New] : llvm::zip(Written, Changed))
      if (Old != Except && hasFactor(T, *Old, *Bytes))
        *New = Old->Shape / *Bytes;
    return Right;
  };
  // Taking the factor from all sizes must cure it, and this one must need it.
  bool Cures = !goesAstray(Unscaled(T, nullptr));
  return Cures && goesAstray(Unscaled(T, &Given)) ? Polynomial(*Bytes)
                                                  : Polynomial::invalid();
}

} // namespace cudatidy::evidence
