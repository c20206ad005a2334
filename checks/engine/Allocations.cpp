// Calls that make buffers, or tell about them.
#include "engine/Interpreter.h"

namespace cudatidy::engine {

using api::Action;
using api::Role;

static bool same(const Size &A, const Size &B) {
  return A.Shape == B.Shape || (!A.isKnown() && !B.isKnown());
}

Value Interpreter::create(Buffer New, const ir::Type *Of) {
  for (ObjectId Id : JustCreated)
    if (const Buffer &Old = *W[Id].Memory;
        same(Old.Bytes, New.Bytes) && same(Old.Width, New.Width) &&
        same(Old.Rows, New.Rows) && same(Old.Slices, New.Slices) &&
        Old.Holds.Bytes == New.Holds.Bytes)
      return Value::address(Id, Of);
  ObjectId Id = W.create(Object::Heap, Of, {}, New.At);
  New.Birth = Visit;
  W[Id].Memory = std::make_shared<Buffer>(std::move(New));
  JustCreated.push_back(Id);
  return Value::address(Id, Of);
}

void Interpreter::produce(State &S, const Node &N, const Value &Where,
                          int64_t Bytes, Value V) {
  Site At = N.At;
  At.Editable = false;
  if (V.Kind != Value::Unknown)
    V.Number.Path =
        step(Step::Produced, At, N.Name, V.Number.Shape, V.Number.Path);
  write(S, Where, Bytes, std::move(V));
}

void Interpreter::runNew(const Node &N, State &S) {
  Buffer New;
  New.Kind = N.Value & ir::NewDeclared ? Buffer::Variable : Buffer::Linear;
  New.Space = api::Space(N.Value & ~ir::NewDeclared);
  New.Name = N.Name.str();
  New.At = N.At;
  New.Holds = elementOf(N.Of);
  Size *Shape[] = {&New.Bytes, &New.Width, &New.Rows, &New.Slices};
  for (auto [Part, Kid] : llvm::zip(Shape, llvm::drop_begin(N.Kids)))
    *Part = evaluate(Kid, S).Number;
  write(S, evaluate(N.Kids[0], S), sizeof(void *),
        create(std::move(New), N.Of));
}

/// `image` for `(void **)&image`.
static std::string nameIn(llvm::StringRef Argument) {
  size_t Address = Argument.rfind('&');
  if (Address == llvm::StringRef::npos)
    return "";
  Argument = Argument.substr(Address + 1).trim();
  while (Argument.count(')') > Argument.count('('))
    Argument = Argument.drop_back();
  return Argument.str();
}

void Interpreter::allocate(const Node &N, Arguments &Args, Transfer &T,
                           State &S) {
  Value Where = Args[Role::OutPointer];
  const ir::Type *Target = Where.Pointee;
  std::optional<ir::Field> Inner =
      Target ? findField(*Target, "ptr") : std::nullopt;
  const ir::Type *Of = Target ? Target->Element : nullptr;

  Buffer New;
  New.Name = nameIn(Args.find(Role::OutPointer)->At.text());
  New.At = N.At;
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
    New.Layered = Args[Role::Flags].Number.integer().value_or(0) & 1;
  } else {
    New.Kind = Buffer::Pitched;
    New.Width = Bytes;
    New.Rows = T.Height;
    New.Slices = T.Depth;
    New.Pitch = Polynomial(
        W.Symbols.pitchFor(Bytes.isKnown() ? Bytes.Shape : fresh(N)));
    New.Bytes = New.Pitch.Shape * New.Rows.Shape * New.Slices.Shape;
  }
  Value Pitch = Value::integer(T.PitchUnit == api::Unit::Elements
                                   ? New.Pitch.Shape / T.ElementBytes.Shape
                                   : New.Pitch.Shape);
  Value Made = create(std::move(New), Of);
  (T.Does == Action::AllocateArray ? T.Dst.Array : T.Dst.Linear) =
      pointer(Made, S);
  produce(S, N, Where, sizeof(void *), Made);

  if (Inner && T.Does == Action::AllocatePitched)
    for (const auto &[Name, V] : {std::pair("pitch", Pitch),
                                  {"xsize", Value::integer(Bytes.Shape)},
                                  {"ysize", Value::integer(T.Height.Shape)}})
      if (std::optional<ir::Field> F = findField(*Target, Name)) {
        Value Field = Where;
        Field.Number.Shape = Field.Number.Shape + F->Offset;
        produce(S, N, Field, F->Of->Size, V);
      }
  const Arguments::Entry *Slot = Args.find(Role::OutPitch);
  if (!Slot || !Slot->Holds.Pointee)
    return;
  unsigned Written = Slot->Holds.Pointee->Size;
  unsigned Room = Slot->Holds.MemberBytes ? Slot->Holds.MemberBytes : Written;
  produce(S, N, Slot->Holds, std::min(Written, Room), Pitch);
  if (Out && Room < Written) {
    NarrowPitch &Done = Out->NarrowPitches.emplace_back();
    describe(Done, N.At, S);
    Done.Bytes = Room;
    Done.Argument = Slot->At;
    Done.Allocation = std::make_shared<Transfer>(T);
  }
}

void Interpreter::describeArray(const Node &N, Arguments &Args, State &S) {
  Value Handle = Args[Role::SrcArray];
  std::shared_ptr<Buffer> Array =
      Handle.Kind == Value::Address ? W.buffer(Handle.Object) : nullptr;
  for (size_t I = 2; I + 1 < N.Kids.size(); ++I)
    forget(S, evaluate(N.Kids[I], S), 0);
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
    if (const Arguments::Entry *Field = Args.find(Means))
      produce(S, N, Field->Where, Field->Of->Size, Value::integer(Known.Shape));
}

void Interpreter::locate(const Node &N, Arguments &Args, State &S) {
  Value Found = Args[Role::Src];
  Polynomial Bytes = Found.Kind == Value::Address
                         ? W.buffer(Found.Object)->Bytes.Shape
                         : Polynomial::invalid();
  if (!Bytes.isValid()) {
    Symbol *Unknown = W.Symbols.fresh(Symbol::Input);
    Unknown->IsBytes = true;
    Bytes = Polynomial(Unknown);
  }
  Value Where = Args[Role::OutPointer];
  if (!Args.find(Role::Src)) {
    Buffer Mapped;
    Mapped.Space = api::Space::Device;
    Mapped.At = N.At;
    Found = create(std::move(Mapped),
                   Where.Pointee ? Where.Pointee->Element : nullptr);
  } else if (Found.Kind == Value::Address &&
             W.buffer(Found.Object)->Space != api::Space::Device) {
    Found = {};
  }
  produce(S, N, Where, sizeof(void *), Found);
  produce(S, N, Args[Role::OutBytes], sizeof(size_t), Value::integer(Bytes));
}

} // namespace cudatidy::engine
