#include "confirm/Plan.h"
#include "api/Cudafor.h"
#include "confirm/Blocks.h"
#include "confirm/Calls.h"
#include "llvm/ADT/STLExtras.h"

namespace cudatidy::confirm {

using api::Action;
using api::Unit;

Symbol *Plan::fresh(Symbol::KindType Kind, llvm::StringRef Name) {
  Symbol *S = Symbols.fresh(Kind, Name);
  S->Id += 1U << 31;
  return S;
}

Polynomial Plan::input(llvm::StringRef Name) {
  return Polynomial(fresh(Symbol::Input, Name));
}

Polynomial Plan::limit(int64_t Value) {
  Symbol *S = fresh(Symbol::Named, "");
  S->Definition = Value;
  return Polynomial(S);
}

Polynomial Plan::pitchFor(const Polynomial &RowBytes) {
  Symbol *S = fresh(Symbol::Pitch, "");
  S->Left = RowBytes;
  return Polynomial(S);
}

Polynomial Plan::larger(const Polynomial &A, const Polynomial &B) {
  if (sameValue(A, B))
    return A;
  Symbol *S = fresh(Symbol::Opaque, "");
  S->Operator = 'M';
  S->Left = A;
  S->Right = B;
  return Polynomial(S);
}

Region regionOf(const Transfer &T, const Endpoint &Side) {
  Region R = {blockOf(Side.memory()), 0,           0, 0, T.xInBytes(Side),
              Side.Y.Shape,           Side.Z.Shape};
  if (Side.isArray())
    return R;
  R.Pitch = T.pitchInBytes(Side);
  R.SliceRows = Side.SliceRows.Shape;
  if (T.has(api::ZeroMeansPacked) && Side.Pitch.is(0))
    R.Pitch = T.widthInBytes();
  if (T.has(api::ZeroMeansPacked) && Side.SliceRows.is(0))
    R.SliceRows = T.Height.Shape;
  R.Offset =
      Side.Linear.Offset.Shape + R.X + (R.Y + R.Z * R.SliceRows) * R.Pitch;
  return R;
}

Polynomial Plan::endOf(const Transfer &T, const Region &R) {
  // A round may change a literal count, but not one that is folded with the 1.
  auto Last = [&](const Size &Count) {
    if (Count.Shape.asInteger() <= 1)
      return Count.Shape - 1;
    Symbol *Whole = fresh(Symbol::Named, "count");
    Whole->Left = Whole->Definition = Count.Shape;
    return Polynomial(Whole) - 1;
  };
  return R.Offset + T.widthInBytes() +
         (Last(T.Height) + Last(T.Depth) * R.SliceRows) * R.Pitch;
}

static Element elementOf(const Transfer &T) {
  for (const Endpoint *Side : {&T.Src, &T.Dst})
    if (Side->isArray() && Side->buffer() && Side->buffer()->Holds.Bytes)
      return Side->buffer()->Holds;
  std::optional<int64_t> Counted = T.ElementBytes.integer();
  Element Widest;
  for (const Endpoint *Side : {&T.Src, &T.Dst})
    for (Element E :
         {Side->Linear.To, Side->buffer() ? Side->buffer()->Holds : Element()})
      if (E.Kind == Element::Data && E.Bytes > Widest.Bytes &&
          E.Bytes == Counted.value_or(E.Bytes))
        Widest = E;
  if (Widest.Bytes > 1)
    return Widest;
  if (const Symbol *S = T.Width.Shape.find([](const Symbol &S) {
        return S.Kind == Symbol::SizeOf && S.Definition.asInteger() > 0;
      });
      S && !Counted)
    Counted = S->Definition.asInteger();
  if (Counted > 0)
    return {unsigned(*Counted), Element::Data, ""};
  return Widest.Bytes ? Widest : Element{sizeof(float), Element::Data, "float"};
}

static void fill(Size &Gap, const Polynomial &With) {
  if (!Gap.isKnown())
    Gap = With;
}

/// Leaves each pointer null or valid, and one of each side's valid if it must.
static void settlePointers(Endpoint &Side, bool MustBeRight, bool Exists) {
  auto IsSet = [](const Pointer &P) { return P.State >= Pointer::MaybeNull; };
  bool Both = Side.Linear.State == Pointer::Valid &&
              Side.Array.State == Pointer::Valid && !MustBeRight;
  bool Array = Side.isArray() || Both;
  bool Linear = Both || (!Array && (IsSet(Side.Linear) || MustBeRight));
  Side.Array.State = Array && Exists ? Pointer::Valid : Pointer::Null;
  Side.Linear.State = Linear && Exists ? Pointer::Valid : Pointer::Null;
  for (Size *Position : {&Side.Linear.Offset, &Side.X, &Side.Y, &Side.Z})
    fill(*Position, 0);
}

static void settleUnits(const Plan &P, Transfer &T) {
  const Endpoint *Array = T.Dst.isArray()   ? &T.Dst
                          : T.Src.isArray() ? &T.Src
                                            : nullptr;
  if (T.has(api::ArrayCountsElements)) {
    T.WidthUnit = T.XUnit = Array ? Unit::Elements : Unit::Bytes;
    if (Array && Array->buffer() && !T.ElementBytes.isKnown())
      T.ElementBytes = Polynomial(Array->buffer()->Holds.Bytes);
  }
  for (Unit *Counts : {&T.WidthUnit, &T.XUnit, &T.PitchUnit})
    if (*Counts != Unit::Elements)
      *Counts = Unit::Bytes;
  fill(T.ElementBytes, P.Holds.Bytes);
  if (!T.Kind.integer())
    T.Kind = Polynomial(InferDirection);
}

/// The pitch and slice height that suit the side's memory.
static std::pair<Polynomial, Polynomial> naturalLayout(const Transfer &T,
                                                       const Endpoint &Side) {
  const Buffer *B = Side.buffer();
  bool Pitched = B && B->Kind == Buffer::Pitched && B->Pitch.isKnown();
  Polynomial Pitch =
      Pitched ? B->Pitch.Shape : T.xInBytes(Side) + T.widthInBytes();
  if (T.PitchUnit == Unit::Elements)
    Pitch = Pitch / T.ElementBytes.Shape;
  return {Pitch, Pitched && B->Rows.isKnown() && !B->Slices.is(1)
                     ? B->Rows.Shape
                     : Side.Y.Shape + T.Height.Shape};
}

static void completeCorrected(Plan &P) {
  Transfer &T = P.Corrected;
  const Buffer *Bound = T.Does == Action::Bind ? T.Dst.buffer() : nullptr;
  if (Bound && Bound->Kind == Buffer::Pitched && T.WidthUnit == Unit::Bytes)
    fill(T.Width, Bound->Width.Shape);
  if (!T.Width.isKnown())
    T.Width =
        P.input("width") * (T.WidthUnit == Unit::Bytes ? P.Holds.Bytes : 1);
  // A library that takes a pitch alone still walks several rows.
  if (T.Does == Action::Bind && T.Dst.Pitch.isKnown() && T.Height.is(1) &&
      !hasRole(T, api::Role::Height))
    T.Height = P.Written.Height = Size();
  if (!T.Height.isKnown())
    T.Height = P.input("height");
  if (!T.Depth.isKnown())
    T.Depth = P.input("depth");
  for (Endpoint *Side : {&T.Dst, &T.Src}) {
    auto [Pitch, Rows] = naturalLayout(T, *Side);
    fill(Side->Pitch, Pitch);
    fill(Side->SliceRows, Rows);
  }
}

static void completeLike(Transfer &T, const Transfer &Right) {
  fill(T.Width, T.WidthUnit == Right.WidthUnit ? Right.Width.Shape
                                               : Right.widthInBytes());
  fill(T.Height, Right.Height.Shape);
  fill(T.Depth, Right.Depth.Shape);
  for (auto Side : {&Transfer::Dst, &Transfer::Src}) {
    fill((T.*Side).Pitch, (Right.*Side).Pitch.Shape);
    fill((T.*Side).SliceRows, (Right.*Side).SliceRows.Shape);
  }
}

/// A fault that both forms have would fail both, and prove nothing.
static void mendSharedFaults(Plan &P, Mending Mend) {
  Transfer &Right = P.Corrected, &Wrong = P.Written;
  bool Mended = Mend != Mending::Nothing || !Right.Unset.empty();
  for (const UnsetField &Shared : std::exchange(Right.Unset, {}))
    llvm::erase_if(Wrong.Unset,
                   [&](const UnsetField &F) { return F.Path == Shared.Path; });
  auto Replace = [](Size &InRight, Size &InWrong, const Polynomial &With) {
    if (InRight.Shape == InWrong.Shape)
      InWrong = With;
    InRight = With;
  };
  if (std::optional<int64_t> Kind = Right.Kind.integer();
      Right.Does == Action::Copy && Kind > 0 && Kind < InferDirection) {
    auto OnDevice = [](const Endpoint &Side) {
      return Side.buffer()->Space == api::Space::Device;
    };
    if (*Kind != OnDevice(Right.Dst) + 2 * OnDevice(Right.Src)) {
      Replace(Right.Kind, Wrong.Kind, InferDirection);
      Mended = true;
    }
  }
  if (Mend != Mending::Nothing) {
    for (auto Extent : {&Transfer::Height, &Transfer::Depth})
      if ((Right.*Extent).is(0))
        Replace(Right.*Extent, Wrong.*Extent, 1);
    for (auto Side : {&Transfer::Dst, &Transfer::Src}) {
      auto [Pitch, Rows] = naturalLayout(Right, Right.*Side);
      if ((Right.*Side).Pitch.Shape == (Wrong.*Side).Pitch.Shape)
        Replace((Right.*Side).Pitch, (Wrong.*Side).Pitch, Pitch);
      if ((Right.*Side).SliceRows.Shape == (Wrong.*Side).SliceRows.Shape)
        Replace((Right.*Side).SliceRows, (Wrong.*Side).SliceRows, Rows);
    }
  }
  P.IsMended = Mended;
  if (Mended)
    P.Departures.push_back("other faults of the call are mended in both runs");
}

static void findPrevious(const Evidence &Proof, Plan &P) {
  const Transfer &T = P.Written;
  auto Changes = [](const Transfer &Form) {
    return hasRole(Form, api::Role::Node);
  };
  if (!Changes(T) && !Changes(P.Corrected))
    return;
  const Transfer *First = Proof.Earlier.empty()
                              ? nullptr
                              : std::get_if<Transfer>(&Proof.Earlier.back());
  bool Known = First && First->Unset.empty();
  P.Previous = Known ? *First : P.Corrected;
  P.Previous->Unset.clear();
  // The node is made in both runs, so it must fit the smaller memory too.
  if (!Known && T.Dimensions == 1 &&
      (T.Dst.buffer() != P.Corrected.Dst.buffer() ||
       T.Src.buffer() != P.Corrected.Src.buffer()))
    P.Previous->Width = Polynomial(1);
  // Where the update itself is the fault, it brings a source of its own.
  Pointer &Source = P.Previous->Src.Linear;
  if (T.has(api::ExecUpdate) && !P.Corrected.has(api::ExecUpdate) &&
      (!Known || !Source.Into)) {
    Buffer Earlier = Source.Into ? *Source.Into : Buffer();
    Earlier.Name = "earlier";
    Source.Into = std::make_shared<Buffer>(Earlier);
  }
}

static llvm::Error planMoves(const Evidence &Proof, Mending Mend, Plan &P) {
  if (Proof.Expected == Evidence::Slow) {
    P.Packs = !P.Written.Within || P.Corrected.Within ||
              (P.Corrected.isOneRow() && !P.Written.isOneRow());
    if (P.Packs)
      P.Corrected = P.Written;
    else
      P.RowLoop = P.Written.Within->Pass;
    if (!P.Packs && !P.RowLoop)
      return refusal("the loop has no counter");
  }
  findPrevious(Proof, P);
  std::vector<Transfer *> Forms = {&P.Corrected, &P.Written};
  if (P.Previous)
    Forms.push_back(&*P.Previous);
  for (Transfer *T : Forms) {
    settlePointers(T->Dst, T != &P.Written, true);
    settlePointers(T->Src, T != &P.Written, T->Does == Action::Copy);
  }
  placeBlocks(P);
  for (Transfer *T : Forms)
    settleUnits(P, *T);
  completeCorrected(P);
  for (Transfer *T : llvm::drop_begin(Forms))
    completeLike(*T, P.Corrected);
  mendSharedFaults(P, Mend);
  if (P.Packs && (P.Written.Dst.isArray() || P.Written.Src.isArray()))
    return refusal("the rows of a CUDA array cannot be packed by a kernel");
  if (llvm::Error Failure = chooseCalls(P))
    return Failure;
  // An overrun of one side may overrun the other too. Any other correction must
  // fit the sizes that the code gives, or the analysis has misread them.
  sizeBlocks(P, Mend == Mending::LayoutsAndSizes &&
                    llvm::any_of(P.Blocks, [](const std::shared_ptr<Block> &B) {
                      return B->AsWritten != nullptr;
                    }));
  return llvm::Error::success();
}

static llvm::Error planAllocation(Plan &P) {
  P.Kind = Plan::Allocates;
  if (P.Corrected.Does == Action::AllocateArray && !isTexelSize(P.Holds.Bytes))
    P.Holds = {sizeof(float), Element::Data, "float"};
  for (Transfer *T : {&P.Corrected, &P.Written}) {
    if (T->Does == Action::AllocateArray)
      T->ElementBytes = Polynomial(P.Holds.Bytes);
    settleUnits(P, *T);
  }
  completeCorrected(P);
  completeLike(P.Written, P.Corrected);
  return chooseCalls(P);
}

static llvm::Error planLoads(Plan &P) {
  P.Kind = Plan::Loads;
  for (Transfer *T : {&P.Corrected, &P.Written}) {
    if (T->Does == Action::Surface) {
      T->Dst.Linear = Pointer();
      T->Dst.Linear.Offset = T->Dst.X;
    } else {
      T->Dst.Linear.State = Pointer::Valid;
    }
    T->Dst.Array = T->Src.Array = T->Src.Linear = Pointer();
    if (!T->Dst.Linear.Offset.isKnown())
      return refusal("the address is too involved to restate");
  }
  if (P.Corrected.Does == Action::Surface && !isTexelSize(P.Holds.Bytes))
    return refusal("no surface has texels of that size");
  placeBlocks(P);
  sizeBlocks(P, false);
  return llvm::Error::success();
}

static Transfer asTransfer(const Access &A) {
  Transfer T(A);
  T.Does = Action::Nothing;
  T.Dst.Linear = A.Where;
  T.Dst.Claimed = A.OnDevice ? api::Space::Device : api::Space::Unknown;
  return T;
}

/// Restates a call of cudafor's as the call in bytes that it stands for.
static void restateInC(Transfer &T, const api::Function &Row) {
  T.Width = T.widthInBytes();
  for (Endpoint *Side : {&T.Dst, &T.Src})
    Side->Pitch = T.pitchInBytes(*Side);
  T.WidthUnit = T.PitchUnit = Unit::Bytes;
  T.Traits &= ~(api::WidthInElements | api::PitchInElements);
  T.Call = api::findFunction(Row.CudaName, Row.Roles.size());
}

static llvm::Error planOperations(const Evidence &Proof, Mending Mend,
                                  Plan &P) {
  if (Proof.Written.index() != Proof.Corrected.index())
    return refusal("the correction is another kind of operation");
  if (const auto *Load = std::get_if<Access>(&Proof.Written)) {
    P.Written = asTransfer(*Load);
    P.Corrected = asTransfer(std::get<Access>(Proof.Corrected));
    const Element &To = P.Corrected.Dst.Linear.To;
    P.Holds = To.Bytes ? To : elementOf(P.Corrected);
    return planLoads(P);
  }
  if (const auto *Narrow = std::get_if<NarrowPitch>(&Proof.Written)) {
    if (!Narrow->Allocation)
      return refusal("the allocation is unknown");
    P.Written = P.Corrected = *Narrow->Allocation;
    P.WrittenPitchBytes = Narrow->Bytes;
    P.CorrectedPitchBytes = std::get<NarrowPitch>(Proof.Corrected).Bytes;
  } else {
    P.Written = std::get<Transfer>(Proof.Written);
    P.Corrected = std::get<Transfer>(Proof.Corrected);
  }
  if (P.Written.Call == &api::valueAsAddress())
    return refusal("the statement does not compile as it is written");
  if (P.Written.Call == &api::sectionCopy())
    return refusal("only the Fortran compiler knows which calls it makes for "
                   "an assignment");
  for (Transfer *T : {&P.Written, &P.Corrected})
    if (T->Call && api::isCudafor(*T->Call))
      restateInC(*T, *T->Call);
  if (P.Written.Call && P.Written.Call->Owner == api::Vendor::Hip)
    return refusal("HIP findings are not confirmed on an NVIDIA GPU");
  P.Holds = elementOf(P.Corrected);
  switch (P.Corrected.Does) {
  case Action::Surface:
    return planLoads(P);
  case Action::Copy:
  case Action::Set:
  case Action::Bind:
    return planMoves(Proof, Mend, P);
  default:
    return planAllocation(P);
  }
}

llvm::Error makePlan(const Evidence &Proof, Mending Mend, Plan &Made) {
  if (llvm::Error Failure = planOperations(Proof, Mend, Made))
    return Failure;
  for (const std::shared_ptr<Block> &B : Made.Blocks)
    if (B->Allocator && B->Allocator->Owner == api::Vendor::Hip)
      return refusal("HIP findings are not confirmed on an NVIDIA GPU");
  stateDemands(Proof, Made);
  return llvm::Error::success();
}

} // namespace cudatidy::confirm
