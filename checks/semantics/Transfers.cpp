// A copy, set, binding or allocation becomes a Transfer.
#include "api/Formats.h"
#include "semantics/Request.h"

namespace cudatidy::semantics {

Endpoint Request::endpoint(bool IsSource) {
  // Each of the source's roles follows the destination's.
  auto Mine = [&](Role OfDst) { return Role(int(OfDst) + IsSource); };
  auto Ignore = [&](std::initializer_list<Role> Roles) {
    for (auto &[Means, Part] : Entries)
      for (Role Each : Roles)
        Part.Ignored |= Means == Mine(Each);
  };
  auto PointerIn = [&](Role OfDst) {
    const Entry *Found = find(Mine(OfDst));
    return Found && !Found->Ignored ? M.pointer(Found->Holds, S) : Pointer();
  };

  Endpoint Side;
  Side.Claimed = IsSource ? Row.SrcSpace : Row.DstSpace;
  Role Linear = Role::Dst;
  if (has(Mine(Role::DstType))) {
    enum { Host = 1, Device, Array, Unified };
    int64_t Chosen = size(Mine(Role::DstType)).integer().value_or(0);
    if (Chosen == Host)
      Linear = Role::DstHost;
    else
      Ignore({Role::DstHost});
    if (Chosen != Device && Chosen != Unified)
      Ignore({Role::Dst});
    if (Chosen != Array)
      Ignore({Role::DstArray});
    Side.Claimed = Chosen == Host     ? Space::Host
                   : Chosen == Device ? Space::Device
                                      : Space::Unknown;
  }
  Side.Linear = PointerIn(Linear);
  Side.Array = PointerIn(Role::DstArray);
  if (!Side.isLinear())
    Ignore({Role::DstPitch, Role::DstRows});
  if (size(Role::Depth).is(1) || !has(Role::Depth)) {
    Ignore({Role::DstRows});
    if (size(Role::Height).is(1))
      Ignore({Role::DstPitch});
  }
  for (auto [Means, Field] : {std::pair(Role::DstPitch, &Side.Pitch),
                              {Role::DstRows, &Side.SliceRows},
                              {Role::DstX, &Side.X},
                              {Role::DstY, &Side.Y},
                              {Role::DstZ, &Side.Z}})
    if (has(Mine(Means)))
      *Field = size(Mine(Means));
  // A tensor map has one stride less than it has dimensions.
  if (size(Role::Rank).is(1))
    Side.Pitch = {};
  return Side;
}

Polynomial Request::elementBytes(const Transfer &T) const {
  auto SizeOf = [&](int64_t Bytes) {
    return Bytes > 0 ? Polynomial(W.Symbols.sizeOf(Bytes))
                     : Polynomial::invalid();
  };
  if (has(Role::ElementBytes)) {
    Size Given = size(Role::ElementBytes);
    return Given.integer() ? SizeOf(*Given.integer()) : Given.Shape;
  }
  if (has(Role::TensorType))
    return SizeOf(
        api::tensorElementBytes(size(Role::TensorType).integer().value_or(-1)));
  if (has(Role::Format)) {
    std::optional<int64_t> Format = size(Role::Format).integer();
    std::optional<int64_t> Count = size(Role::Channels).integer();
    return SizeOf(Format && Count && *Count <= 4
                      ? api::channelBytes(*Format) * *Count
                      : 0);
  }
  if (has(Role::Bits)) {
    Polynomial Bits;
    for (const auto &[Means, Channel] : Entries)
      if (Means == Role::Bits)
        Bits = Bits + (Channel.Holds.isZero() ? 0 : Channel.Holds.Number.Shape);
    return SizeOf(integerOf(Bits).value_or(0) / 8);
  }
  for (const Endpoint *Side : {&T.Dst, &T.Src})
    if (Side->isArray() && Side->buffer() && Side->buffer()->Holds.Bytes)
      return SizeOf(Side->buffer()->Holds.Bytes);
  return SizeOf(Row.ElementBytes);
}

Transfer Request::transfer() {
  auto T = M.begin<Transfer>(At, S);
  T.Call = &Row;
  T.On = stream();
  T.Name = Call.Name;
  T.Statement = Call.Statement;
  T.Does = Does;
  T.Traits = Traits;
  T.Within = M.loop();
  T.BatchEntry = BatchEntry;
  T.Dst = endpoint(/*IsSource=*/false);
  T.Src = endpoint(/*IsSource=*/true);
  T.Width = T.has(api::Strided) ? Size(1) : size(Role::Width);
  if (has(Role::Height) || T.Dst.Pitch.isKnown()) {
    T.Dimensions = 2;
    T.Height = size(Role::Height);
  }
  if (has(Role::Depth)) {
    T.Dimensions = 3;
    T.Depth = size(Role::Depth);
  }
  // cudaBindTexture's default size stands for all of the memory.
  if (T.has(api::WidthIsLimit) && T.Width.integer() >= int64_t(UINT32_MAX))
    T.Width = {};
  T.Value = size(Role::Value);
  if (const Entry *Given = find(Role::Value))
    T.ValueIsFloating = Given->Of && Given->Of->IsFloating;
  if (T.ValueIsFloating)
    T.Value.Path = M.step(Step::Read, find(Role::Value)->At, {}, T.Value.Shape);
  T.Kind = size(Role::Kind);
  if (std::optional<int64_t> Kind = T.Kind.integer();
      Kind && *Kind >= 0 && *Kind < 4) {
    T.Dst.Claimed = *Kind & 1 ? Space::Device : Space::Host;
    T.Src.Claimed = *Kind & 2 ? Space::Device : Space::Host;
  }

  if (T.has(api::WidthInElements)) {
    T.WidthUnit = api::Unit::Elements;
  } else if (T.has(api::ArrayCountsElements)) {
    T.WidthUnit = T.XUnit =
        T.Dst.isArray() || T.Src.isArray()     ? api::Unit::Elements
        : T.Dst.isLinear() && T.Src.isLinear() ? api::Unit::Bytes
                                               : api::Unit::Unknown;
  }
  if (T.has(api::PitchInElements))
    T.PitchUnit = api::Unit::Elements;
  T.ElementBytes = {elementBytes(T), value(Role::ElementBytes).Number.Path};

  for (const auto &[Means, Field] : Entries) {
    if (Field.Ignored)
      continue;
    M.use(Field.Holds.Number.Path);
    // In a driver struct, no memory type and no chosen pointer may be zero.
    bool Needed = Means == Role::Chosen ||
                  (has(Role::DstType) && Means >= Role::Dst &&
                   Means <= Role::SrcType && Row.Owner == api::Vendor::Cuda);
    if (!Field.Path.empty() && (Field.Holds.Kind == Value::Unset ||
                                (Needed && Field.Holds.Kind == Value::Zeroes)))
      T.Unset.push_back({Field.Path.str(), Field.Holds.Number.Path, Means});
  }
  return T;
}

/// What the host is known to hold changes with the bytes that arrive.
void Request::changeTarget(const Transfer &T) {
  Value Target = value(Role::Dst);
  for (const Value &Changed : {Target, value(Role::DstHost)})
    if (Changed.Kind == Value::Address &&
        (S.Memory.find(Changed.Object) ||
         W[Changed.Object].Kind == Object::Global))
      M.forget(S, Changed, 0);

  // A struct of settings that is sent to the device is read there.
  Value From = value(Role::Src);
  bool SendsOneStruct = T.Does == Action::Copy && T.Dimensions == 1 &&
                        From.Kind == Value::Address && From.Pointee &&
                        From.MemberBytes && T.Width.is(From.Pointee->Size) &&
                        T.Src.memory().Space == Space::Host;
  if (SendsOneStruct && T.Dst.X.is(0) && Target.Kind == Value::Address &&
      Target.Number.integer()) {
    M.copy(S, Target, From, From.Pointee, Step::Passed,
           {At.File, At.Offset, At.Length, false}, Call.Name);
    // A zero is a counter or a flag that kernels go on to change.
    M.forgetConstants(S, Target.Object, /*OnlyZeroes=*/true);
  }
}

void Request::move() {
  Transfer T = transfer();
  if (T.isAllocation())
    allocate(T);
  else if (Unreadable && !has(Role::Width))
    return M.forget(S, value(Role::OutNode), 0);
  if (T.Does == Action::Register)
    relocate(Space::Pinned);
  if (T.Does == Action::Copy || T.Does == Action::Set) {
    changeTarget(T);
    lend(T);
  }

  Value Node = value(Role::Node);
  if (has(Role::OutNode)) {
    Node = M.create({}, nullptr);
    M.write(S, value(Role::OutNode), sizeof(void *), Node);
  }
  bool HasNode = Node.Kind == Value::Address;
  bool Updates = T.has(api::ExecUpdate);
  if (HasNode && Updates)
    T.Replaces = S.Held[Node.Object].Node;
  if (const Transfer *Done = M.record(std::move(T), S);
      Done && HasNode && !Updates)
    S.Held.edit(Node.Object).Node = Done;
}

} // namespace cudatidy::semantics
