#include "evidence/ForeignSizes.h"
#include "evidence/Queries.h"

namespace cudatidy::evidence {

static bool isFlatFromStart(const Transfer &T, const Endpoint &Is) {
  return T.Dimensions == 1 && Is.isLinear() && Is.Linear.Offset.is(0) &&
         hasKnownSize(Is.buffer()) && !Is.buffer()->IsTableRow;
}

static bool isAnyTested(const Event &Op, const Polynomial &Shape) {
  return Shape.find([&](const Symbol &S) { return isTested(Op, &S); });
}

Polynomial extraFactor(const Transfer &T, const Endpoint &Is) {
  if (!isFlatFromStart(T, Is))
    return Polynomial::invalid();
  const Polynomial &Room = Is.buffer()->Bytes.Shape;
  const Polynomial Extra = valueOf(T.widthInBytes()) / valueOf(Room);
  const Term *Product = Extra.asTerm();
  // A value that was lost may be a 1, from the caller that made the memory.
  const bool IsOwnMemory = T.In->Extent.contains(Is.buffer()->At);
  // A constant size is a capacity, which any count may stay below.
  bool IsCount = Product && !integerOf(Room) && !Product->Factors.empty() &&
                 Product->Denominator == 1 &&
                 llvm::all_of(Product->Factors, [&](const Factor &F) {
                   return F.Power > 0 && F.Base->Kind == Symbol::Input &&
                          (IsOwnMemory || !F.Base->IsMerged) &&
                          !isCompared(T, F.Base);
                 });
  return IsCount ? Extra : Polynomial::invalid();
}

Polynomial missingFactor(const Survey &C, const Transfer &T,
                         const Endpoint &Is) {
  if (T.Does != api::Action::Copy || T.Within || !isFlatFromStart(T, Is))
    return Polynomial::invalid();
  const Buffer &B = *Is.buffer();
  const Polynomial Used = valueOf(T.widthInBytes());
  const Polynomial Missing = valueOf(B.Bytes.Shape) / Used;
  const Symbol *Count = Missing.asSymbol();
  // With fewer factors it is the first row of a table, or a reduction's result.
  const bool IsSliceOfVolume = Count && Count->Kind == Symbol::Input &&
                               Used.asTerm() &&
                               runTimeFactors(*Used.asTerm()).size() > 1;
  return IsSliceOfVolume && T.In->Extent.contains(B.At) && &Is == &T.Src &&
                 T.Src.Claimed == api::Space::Host && !isCompared(T, Count) &&
                 llvm::all_of(C.usage(&B).Sides,
                              [&](const auto &Use) {
                                return Use.first->isAllocation() ||
                                       Use.first->At.key() == T.At.key();
                              })
             ? Missing
             : Polynomial::invalid();
}

/// Each run-time factor of \p Bytes is a parameter or a field, and not a result
/// of unknown origin.
static bool isMadeOfVariables(const Size &Bytes) {
  const Polynomial Value = valueOf(Bytes.Shape);
  return Value.asTerm() && !Value.asInteger() &&
         !hasStep(Bytes.Path, Step::Remembered) &&
         llvm::all_of(runTimeFactors(*Value.asTerm()), [&](const Symbol *S) {
           return findStep(Bytes.Path,
                           [&](const Step &At) {
                             return At.Kind == Step::Given &&
                                    At.Shape.asSymbol() == S;
                           }) &&
                  !S->IsMerged;
         });
}

bool areUnrelated(const Event &Op, const Size &Room, const Size &Used) {
  // One expression may get a new symbol each time that it is read.
  auto HasOwnFactor = [](const Size &Mine, const Size &Theirs) {
    return valueOf(Mine.Shape).find([&](const Symbol &S) {
      return !S.Varies && !valueOf(Theirs.Shape).find([&](const Symbol &Other) {
        return Other.Name == S.Name;
      });
    });
  };
  // Beside a count, a variable in bytes may be the same size.
  auto IsScaled = [](const Size &Bytes) {
    return Bytes.Shape.asTerm() && sizeOfIn(*Bytes.Shape.asTerm());
  };
  return IsScaled(Room) == IsScaled(Used) && isMadeOfVariables(Room) &&
         isMadeOfVariables(Used) && !isAnyTested(Op, valueOf(Room.Shape)) &&
         HasOwnFactor(Used, Room) && HasOwnFactor(Room, Used);
}

bool isSizedForOther(const Survey &C, const Transfer &T, const Endpoint &Is) {
  if (T.Does != api::Action::Copy || !isFlatFromStart(T, Is))
    return false;
  const Buffer &B = *Is.buffer();
  return B.Birth > T.During->Began && T.In->Extent.contains(B.At) &&
         areUnrelated(T, B.Bytes, {T.widthInBytes(), T.Width.Path}) &&
         llvm::all_of(C.usage(&B).Sides, [&](const auto &Use) {
           return sameValue(Use.first->widthInBytes(), T.widthInBytes());
         });
}

static llvm::SmallVector<const Symbol *, 4> countsIn(const Term &Part) {
  auto Counts = runTimeFactors(Part);
  llvm::erase_if(Counts,
                 [](const Symbol *S) { return S->Kind == Symbol::Index; });
  return Counts;
}

Volumes::Volumes(const Trace &Run) {
  for (const Transfer &T : Run.all<Transfer>())
    for (const Size *Bytes :
         {&T.Width, &T.Dst.Linear.Offset, &T.Src.Linear.Offset})
      for (const Term &Part : Bytes->Shape.terms())
        if (const auto Counts = countsIn(Part); Counts.size() > 2)
          for (const Symbol *S : Counts)
            if (Part.powerOf(S) == 1 && ByFactor[S].size() < limits::Spans)
              ByFactor[S].emplace(Polynomial(Part), T.At);
}

std::optional<SliceOffset> Volumes::findSliceOffset(const Transfer &T,
                                                    const Endpoint &Is) const {
  auto IsInLength = [&](const Symbol *S) {
    return llvm::all_of(T.Width.Shape.terms(),
                        [&](const Term &Part) { return Part.powerOf(S); });
  };
  if (T.Dimensions > 1 || !T.Width.isKnown() || Is.Linear.To.Bytes < 2)
    return std::nullopt;
  for (const Term &Part : Is.Linear.Offset.Shape.terms()) {
    const auto Counts = countsIn(Part);
    auto Found = Counts.size() == 1 ? ByFactor.find(Counts[0]) : ByFactor.end();
    // A whole volume that lies after other parts of a workspace.
    if (Found == ByFactor.end() || Counts[0]->IsBytes ||
        (IsInLength(Counts[0]) && !Is.Linear.Offset.Shape.asTerm()))
      continue;
    // Elsewhere it is multiplied by an area, of which this copies a multiple.
    for (const auto &[Volume, At] : Found->second) {
      Polynomial Area = 1;
      for (const Symbol *S : countsIn(*Volume.asTerm()))
        if (S != Counts[0] && IsInLength(S))
          Area = Area * Polynomial(S);
      if (Area.symbols().size() >= 2)
        return SliceOffset{
            Counts[0],
            Area,
            {At, "here it is multiplied by the elements in a slice"}};
    }
  }
  return std::nullopt;
}

bool hasForeignHeight(const Transfer &T) {
  const Buffer *B = T.Dst.buffer();
  const Symbol *Rows = T.Height.Shape.asSymbol();
  auto CameWithPointer = [&](const Size &Part) {
    return Part.Shape.find(
        [&](const Symbol &S) { return S.GivenIn == B->GivenIn; });
  };
  return T.Does == api::Action::Set && B && B->GivenIn && Rows &&
         Rows->GivenIn && Rows->GivenIn != B->GivenIn &&
         CameWithPointer(T.Dst.Pitch) && CameWithPointer(T.Width) &&
         !isTested(T, Rows);
}

bool repeatsAxis(const Transfer &T) {
  const Symbol *Rows = T.Height.Shape.asSymbol();
  // A cube is `n, n, n`, and a square base is `n, n, h`.
  return Rows && Rows->GivenIn && Rows == T.Depth.Shape.asSymbol() &&
         !T.Width.Shape.mentions(Rows) && !isTested(T, Rows) &&
         T.Width.Shape.find(
             [&](const Symbol &S) { return S.GivenIn == Rows->GivenIn; });
}

const Launch *findUpdateBeyond(const Survey &C, const Transfer &T) {
  const Buffer *B = T.Dst.buffer();
  const unsigned Each = elementOf(T.Dst).Bytes;
  if (T.Does != api::Action::Set || T.Dimensions > 1 || !B || Each < 2 ||
      !T.Dst.Linear.Offset.is(0) || T.widthInBytes() != C.sizeOf(Each) ||
      sameValue(B->Bytes.Shape, T.widthInBytes()) ||
      llvm::any_of(
          C.usage(B).Sides,
          [&](const auto &Use) {
            return Use.second == &Use.first->Dst &&
                   Use.first->At.key() != T.At.key();
          }))
    return nullptr;
  for (const Launch &Kernel : C.Run.all<Launch>())
    for (const Use &Done : Kernel.Uses)
      if (Done.Where.Into.get() == B)
        return Done.IsAtomic && varies(Done.Where.Offset.Shape) &&
                       Kernel.follows(T) && Kernel.LastUnseen < T.When
                   ? &Kernel
                   : nullptr;
  return nullptr;
}

} // namespace cudatidy::evidence
