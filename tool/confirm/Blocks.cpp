#include "confirm/Blocks.h"
#include "llvm/ADT/STLExtras.h"

namespace cudatidy::confirm {

using api::Space;

bool isTexelSize(int64_t Bytes) {
  return llvm::is_contained({1, 2, 4, 8, 16}, Bytes);
}

static bool isData(const Pointer &P) {
  return P.To.Kind == Element::Data && !(P.Into && P.Into->IsTableRow);
}

/// Whether the correction has a copy of the buffer, with other sizes.
static bool isResized(const Buffer &Given, const Buffer &Right) {
  auto Identity = [](const Buffer &B) {
    return std::tuple(B.Kind, B.Birth, llvm::StringRef(B.Name), B.At.key());
  };
  auto Sizes = [](const Buffer &B) {
    return std::array{&B.Bytes, &B.Width, &B.Rows, &B.Slices};
  };
  return Identity(Given) == Identity(Right) &&
         llvm::any_of(llvm::zip(Sizes(Given), Sizes(Right)), [](auto Pair) {
           auto [Was, Is] = Pair;
           return Was->isKnown() && Was->Shape != Is->Shape;
         });
}

/// Where a side must live for \p T to be right.
static Space impliedSpace(const Transfer &T, bool IsDst) {
  // Bit 0 of a cudaMemcpyKind is the destination, and bit 1 the source.
  if (std::optional<int64_t> Kind = T.Kind.integer(); Kind > 0 && Kind < 4)
    return *Kind & (IsDst ? 1 : 2) ? Space::Device : Space::Host;
  const Endpoint &Side = IsDst ? T.Dst : T.Src;
  Space Named = !T.Call ? Space::Unknown
                : IsDst ? T.Call->DstSpace
                        : T.Call->SrcSpace;
  for (Space Said : {Side.Claimed, Named})
    if (Said == Space::Host || Said == Space::Device)
      return Said;
  if (T.Does != api::Action::Copy ||
      (T.Call && llvm::StringRef(T.Call->CudaName).contains("Peer")))
    return Space::Device;
  const Buffer *Other = (IsDst ? T.Src : T.Dst).buffer();
  if (Other && Other->Space != Space::Unknown)
    return Other->Space == Space::Device ? Space::Host : Space::Device;
  return IsDst ? Space::Device : Space::Host;
}

namespace {

class Placer {
public:
  explicit Placer(Plan &P) : P(P), Meant(P.Corrected) {}

  void run() {
    for (bool IsDst : {true, false})
      for (bool IsArray : {false, true})
        place(P.Corrected, IsDst, IsArray);
    for (bool IsDst : {true, false})
      for (bool IsArray : {false, true}) {
        placeWritten(IsDst, IsArray);
        if (P.Previous)
          place(*P.Previous, IsDst, IsArray);
      }
  }

private:
  static Pointer &slot(Transfer &T, bool IsDst, bool IsArray) {
    Endpoint &Side = IsDst ? T.Dst : T.Src;
    return IsArray ? Side.Array : Side.Linear;
  }

  std::shared_ptr<Block> make(const Transfer &T, const Pointer &At, bool IsDst,
                              bool IsArray) {
    auto New = P.Blocks.emplace_back(std::make_shared<Block>());
    if (At.Into)
      static_cast<Buffer &>(*New) = *At.Into;
    if (At.Space == Space::Pinned)
      New->Space = At.Space;
    if (New->Name.empty())
      New->Name = T.Does != api::Action::Copy ? "memory"
                  : IsDst                     ? "destination"
                                              : "source";
    if (IsArray && New->Kind == Buffer::Foreign)
      New->Kind = Buffer::Array;
    if (New->Space == Space::Managed)
      P.Departures.push_back("plain memory stands in for managed memory");
    if (New->Kind == Buffer::Pitched || New->Kind == Buffer::Array)
      New->Space = Space::Device;
    else if (New->Space == Space::Unknown || New->Space == Space::Managed)
      New->Space = impliedSpace(Meant, IsDst);
    if (New->Kind == Buffer::Array && !isTexelSize(New->Holds.Bytes)) {
      int64_t Counted = T.ElementBytes.integer().value_or(P.Holds.Bytes);
      New->Holds.Bytes = isTexelSize(Counted) ? Counted : sizeof(float);
    }
    llvm::StringRef Call = T.Call ? T.Call->CudaName : llvm::StringRef();
    New->IsSymbol =
        &T == &P.Corrected && Call.contains(IsDst ? "ToSymbol" : "FromSymbol");
    return New;
  }

  void place(Transfer &T, bool IsDst, bool IsArray) {
    Pointer &At = slot(T, IsDst, IsArray);
    if (At.State != Pointer::Valid) {
      At.Into = nullptr;
      return;
    }
    // Memory of which nothing is known is the correction's on the same side.
    BufferRef Same = slot(P.Corrected, IsDst, IsArray).Into;
    if (!At.Into && Same) {
      At.Into = Same;
      return;
    }
    std::shared_ptr<Block> Known = At.Into ? Made[At.Into] : nullptr;
    if (!Known)
      Known = make(T, At, IsDst, IsArray);
    if (At.Into)
      Made[At.Into] = Known;
    At.Into = Known;
  }

  void placeWritten(bool IsDst, bool IsArray) {
    Pointer &At = slot(P.Written, IsDst, IsArray);
    const Pointer &Before = slot(Meant, IsDst, IsArray);
    const Pointer &Right = slot(P.Corrected, IsDst, IsArray);
    if (At.State == Pointer::Valid && Right.Into && !isData(At) &&
        isData(Before))
      return placeStandIn(At, Right, IsDst);
    if (At.Into && Before.Into && Right.Into &&
        isResized(*At.Into, *Before.Into)) {
      resize(*Made[Before.Into], At.Into,
             IsDst ? P.Corrected.Dst : P.Corrected.Src);
      At.Into = Right.Into;
      return;
    }
    // Swapped arguments, of which only one is known.
    const Pointer &Across = slot(P.Corrected, !IsDst, IsArray);
    if (!At.Into && At.State == Pointer::Valid && Before.Into && Across.Into &&
        Unplaced[!IsDst] == Before.Into) {
      At.Into = Across.Into;
      return;
    }
    place(P.Written, IsDst, IsArray);
  }

  void resize(Block &Right, const BufferRef &Given, Endpoint &Side) {
    Right.AsWritten = Given;
    if (Right.Kind != Buffer::Pitched ||
        Right.Width.Shape == Given->Width.Shape)
      return;
    Right.Pitch = P.pitchFor(Right.Width.Shape);
    Right.Bytes = Size();
    if (Side.Pitch.Shape == Given->Pitch.Shape)
      Side.Pitch = Right.Pitch;
  }

  /// A pointer variable, a row table, a container or a table's first row.
  void placeStandIn(Pointer &At, const Pointer &Right, bool IsDst) {
    std::shared_ptr<Block> New = make(P.Written, At, IsDst, false);
    New->StandsFor = blockOf(Right);
    if (!At.Into || At.Into->Space == Space::Unknown)
      New->Space = Space::Host;
    if (!New->Bytes.isKnown()) {
      New->Bytes = Polynomial(
          std::max<unsigned>({At.To.Bytes, At.MemberBytes, sizeof(void *)}));
      At.Offset = Polynomial();
    }
    At.Into = New;
  }

  Plan &P;
  /// The correction, still pointing at the analysis's buffers.
  Transfer Meant;
  /// What the source and the destination pointed at as written.
  BufferRef Unplaced[2] = {P.Written.Src.Linear.Into,
                           P.Written.Dst.Linear.Into};
  std::map<BufferRef, std::shared_ptr<Block>> Made;
};

} // namespace

void placeBlocks(Plan &P) { Placer(P).run(); }

static void sizeArray(Plan &P, Block &B, const Transfer &T, const Region &R,
                      bool Grow) {
  auto Fit = [&](Size &Dimension, const Polynomial &Needed, bool Optional) {
    bool Absent = Optional && integerOf(Needed) == 1;
    if (!Dimension.isKnown())
      Dimension = Absent ? Polynomial() : Needed;
    else if (Grow && !Absent)
      Dimension = P.larger(Dimension.Shape, Needed);
  };
  if (!T.has(api::Wraps) || !B.Width.isKnown())
    Fit(B.Width, (R.X + T.widthInBytes()) / Polynomial(B.Holds.Bytes), false);
  Fit(B.Slices, R.Z + T.Depth.Shape, !B.Layered);
  Fit(B.Rows, R.Y + T.Height.Shape,
      B.Layered || (T.Dimensions == 1 && B.Slices.is(0)));
}

/// Only a pitch that the allocation grants can be had from cudaMallocPitch.
static void settlePitched(Block &B) {
  const Symbol *Granted = B.Pitch.Shape.asSymbol();
  if (!B.Slices.isKnown())
    B.Slices = Polynomial(1);
  if (!B.Bytes.isKnown())
    B.Bytes = B.Pitch.Shape * B.Rows.Shape * B.Slices.Shape;
  if (Granted && Granted->Kind == Symbol::Pitch && Granted->Left.isValid() &&
      B.Rows.isKnown())
    B.Width = Granted->Left;
  else
    B.Kind = Buffer::Linear;
}

void sizeBlocks(Plan &P, bool Grow) {
  for (const std::shared_ptr<Block> &B : P.Blocks) {
    if (B->Kind == Buffer::Pitched)
      settlePitched(*B);
    if (P.Kind == Plan::Loads)
      continue;
    const bool Fixed = B->Bytes.isKnown() && (!Grow || B->StandsFor);
    auto Fit = [&](const Transfer &T, const Endpoint &Side) {
      Region R = regionOf(T, Side);
      if (B->Kind == Buffer::Array)
        return sizeArray(P, *B, T, R, Grow);
      if (Fixed)
        return;
      Polynomial End = P.endOf(T, R);
      B->Bytes = B->Bytes.isKnown() ? P.larger(B->Bytes.Shape, End) : End;
      B->Kind = Buffer::Linear;
    };
    bool Used = false;
    const Transfer *Earlier = P.Previous ? &*P.Previous : nullptr;
    for (const Transfer *T : {&P.intent(), Earlier})
      for (bool IsDst : {true, false})
        if (T && (IsDst ? T->Dst : T->Src).buffer() == B.get()) {
          Fit(*T, IsDst ? T->Dst : T->Src);
          Used = true;
        }
    // What only the mistake uses gets room for the intended bytes.
    if (!Used)
      Fit(P.intent(), P.intent().Dst);
  }
}

} // namespace cudatidy::confirm
