// Calls that make buffers, end them, or tell about them.
#include "semantics/Request.h"

namespace cudatidy::semantics {

std::string nameIn(llvm::StringRef Argument) {
  size_t Address = Argument.rfind('&');
  if (Address == llvm::StringRef::npos)
    return "";
  Argument = Argument.substr(Address + 1).trim();
  while (Argument.count(')') > Argument.count('('))
    Argument = Argument.drop_back();
  return Argument.str();
}

void Request::allocate(Transfer &T) {
  Value Where = value(Role::OutPointer);
  const ir::Type *Target = Where.Pointee;
  std::optional<ir::Field> Inner =
      Target ? findField(*Target, "ptr") : std::nullopt;
  const ir::Type *Of = Target ? Target->Element : nullptr;

  T.StoresAt = M.pointer(Where, S);
  Buffer New;
  New.Name = nameIn(find(Role::OutPointer)->At.text());
  New.At = At;
  New.Allocator = T.Call;
  New.Space =
      T.Does == Action::Allocate ? T.Call->DstSpace : api::Space::Device;
  New.Holds = elementOf(Of);
  Size Bytes = {T.widthInBytes(), T.Width.Path};
  if (T.Does == Action::Allocate) {
    New.Kind = Buffer::Linear;
    New.Bytes = Bytes;
  } else if (T.Does == Action::AllocateArray) {
    New.Kind = Buffer::Array;
    New.Holds = {unsigned(T.ElementBytes.integer().value_or(0)), Element::Data,
                 ""};
    New.Width = T.Width;
    New.Rows = T.Dimensions > 1 ? T.Height : Size(0);
    New.Slices = T.Dimensions > 2 ? T.Depth : Size(0);
    New.Layered = value(Role::Flags).Number.integer().value_or(0) & 1;
  } else {
    New.Kind = Buffer::Pitched;
    New.Width = Bytes;
    New.Rows = T.Height;
    New.Slices = T.Depth;
    New.Pitch = Polynomial(
        W.Symbols.pitchFor(Bytes.isKnown() ? Bytes.Shape : M.fresh(Call.Node)));
    New.Bytes = New.Pitch.Shape * New.Rows.Shape * New.Slices.Shape;
  }
  Value Pitch = Value::integer(T.PitchUnit == api::Unit::Elements
                                   ? New.Pitch.Shape / T.ElementBytes.Shape
                                   : New.Pitch.Shape);
  Value Made = M.create(std::move(New), Of);
  (T.Does == Action::AllocateArray ? T.Dst.Array : T.Dst.Linear) =
      M.pointer(Made, S);
  produce(Where, sizeof(void *), Made);

  if (Inner && T.Does == Action::AllocatePitched)
    for (const auto &[Name, V] : {std::pair("pitch", Pitch),
                                  {"xsize", Value::integer(Bytes.Shape)},
                                  {"ysize", Value::integer(T.Height.Shape)}})
      if (std::optional<ir::Field> F = findField(*Target, Name)) {
        Value Field = Where;
        Field.Number.Shape = Field.Number.Shape + F->Offset;
        produce(Field, F->Of->Size, V);
      }
  const Entry *Slot = find(Role::OutPitch);
  if (!Slot || !Slot->Holds.Pointee)
    return;
  unsigned Written = Slot->Holds.Pointee->Size;
  unsigned Room = Slot->Holds.MemberBytes ? Slot->Holds.MemberBytes : Written;
  produce(Slot->Holds, std::min(Written, Room), Pitch);
  if (Room < Written) {
    auto Done = M.begin<NarrowPitch>(At, S);
    Done.Bytes = Room;
    Done.Argument = Slot->At;
    Done.Allocation = std::make_shared<Transfer>(T);
    M.record(std::move(Done), S);
  }
}

void Request::describeArray() {
  Value Handle = value(Role::SrcArray);
  std::shared_ptr<Buffer> Array =
      Handle.Kind == Value::Address ? W.buffer(Handle.Object) : nullptr;
  for (const ir::Node &Result : Call.Node.arguments().drop_back())
    M.forget(S, M.evaluate(Result, S), 0);
  if (!Array || Array->Kind != Buffer::Array)
    return;
  if (!Array->Width.isKnown()) {
    Symbol *Texels = W.Symbols.fresh(Symbol::Input, "width");
    Texels->IsElements = true;
    Array->Width = Polynomial(Texels);
  }
  for (const auto &[Means, Known] : {std::pair(Role::Width, Array->Width),
                                     {Role::Height, Array->Rows},
                                     {Role::Depth, Array->Slices}})
    if (const Entry *Field = find(Means))
      produce(Field->Where, Field->Of->Size, Value::integer(Known.Shape));
}

void Request::locate() {
  Value Found = value(Role::Src);
  if (has(Role::OutPointer))
    M.noteLocated(Found);
  Polynomial Bytes = Found.Kind == Value::Address
                         ? W.buffer(Found.Object)->Bytes.Shape
                         : Polynomial::invalid();
  if (!Bytes.isValid()) {
    Symbol *Unknown = W.Symbols.fresh(Symbol::Input);
    Unknown->IsBytes = true;
    Bytes = Polynomial(Unknown);
  }
  Value Where = value(Role::OutPointer);
  if (!has(Role::Src)) {
    Buffer Mapped;
    Mapped.Space = Row.DstSpace;
    Mapped.At = At;
    Found = M.create(std::move(Mapped),
                     Where.Pointee ? Where.Pointee->Element : nullptr);
  } else if (Found.Kind == Value::Address &&
             W.buffer(Found.Object)->Space != api::Space::Device) {
    Found = {};
  }
  produce(Where, sizeof(void *), Found);
  produce(value(Role::OutBytes), sizeof(size_t), Value::integer(Bytes));
}

void Request::relocate(std::optional<Space> To) {
  if (Value Memory = value(Role::Dst); Memory.Kind == Value::Address)
    S.Held.edit(Memory.Object).Moved = To;
}

void Request::release() {
  Value Memory = value(Role::Dst);
  auto Done = M.begin<Release>(At, S);
  Done.Call = &Row;
  Done.Memory = M.pointer(Memory, S);
  Done.On = stream();
  if (!Done.Memory.Into)
    return;
  if (Does == Action::Unregister)
    relocate(std::nullopt);
  else
    S.Held.edit(Memory.Object).Lives = Life::Freed;
  M.record(std::move(Done), S);
}

} // namespace cudatidy::semantics
