// A call from the API table becomes a Transfer.
#include "engine/Interpreter.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudatidy::engine {

using api::Action;
using api::Role;
using api::Space;

constexpr int64_t MaxBatchEntries = 8;

Arguments::Entry *Arguments::find(Role Wanted) {
  for (auto &[Means, Found] : Entries)
    if (Means == Wanted)
      return &Found;
  return nullptr;
}

Value Arguments::operator[](Role Wanted) const {
  const Entry *Found = find(Wanted);
  return Found ? Found->Holds : Value();
}

static Value offsetBy(Value Where, const Polynomial &Bytes,
                      const ir::Type *Pointee) {
  Where.Number.Shape = Where.Number.Shape + Bytes;
  Where.Pointee = Pointee;
  Where.MemberBytes = Pointee->Size;
  return Where;
}

static Size sizeFrom(const Value &V) {
  if (V.Kind == Value::Zeroes)
    return {0, V.Number.Path};
  return V.Kind == Value::Integer ? V.Number
                                  : Size(Polynomial::invalid(), V.Number.Path);
}

void Interpreter::gatherFields(Arguments &Args, const Value &Where,
                               const ir::Type *Record,
                               const llvm::Twine &Prefix, const Node &Arg,
                               State &S) {
  auto Matches = [&](const api::Layout *L) {
    return llvm::all_of(L->Tags, [&](const auto &Tag) {
      std::optional<ir::Field> F = findField(*Record, Tag.first);
      return F && load(S, offsetBy(Where, F->Offset, F->Of), F->Of)
                      .Number.is(Tag.second);
    });
  };
  std::vector<const api::Layout *> All;
  if (Record && Where.Kind == Value::Address)
    All = api::findLayouts(Record->Name);
  auto Found = llvm::find_if(All, Matches);
  if (Found == All.end()) {
    Args.Unreadable |= !Where.isZero();
    return;
  }
  Args.Traits |= (*Found)->Traits;
  if ((*Found)->Sets)
    Args.Does = Action::Set;
  for (const api::Member &M : (*Found)->Members) {
    std::optional<ir::Field> F = findField(*Record, M.Path);
    if (!F)
      continue;
    Arguments::Entry New;
    New.Where = offsetBy(Where, F->Offset, F->Of);
    New.Of = F->Of;
    New.Path = W.save(Prefix + M.Path);
    New.At = Arg.At;
    New.At.Editable = false;
    if (M.Means == Role::Fields) {
      gatherFields(Args, New.Where, F->Of, New.Path + ".", Arg, S);
      continue;
    }
    New.Holds = F->Of->isScalar() ? peek(S, New.Where, F->Of) : New.Where;
    // Even a field that was never stored has a last step, which names it.
    if (New.Holds.Kind != Value::Unset && New.Holds.Kind != Value::Unknown)
      New.Holds.Number.Path =
          step(Step::Read, New.At, New.Path, New.Holds.Number.Shape,
               New.Holds.Number.Path);
    Args.Entries.emplace_back(M.Means, std::move(New));
  }
}

void Interpreter::gather(Arguments &Args, Role Means, Value V, const Node &Arg,
                         State &S) {
  if (Means == Role::Fields) {
    // The argument's own type holds even if the memory was made as another.
    const ir::Type *Record =
        Arg.Of && Arg.Of->Element ? Arg.Of->Element : V.Pointee;
    return gatherFields(Args, V, Record, "", Arg, S);
  }
  if (Means == Role::DstPitch && V.Kind == Value::Address && V.Pointee &&
      V.Pointee->Kind == ir::Type::Integer)
    V = load(S, V, V.Pointee); // The first of a tensor map's strides.
  Arguments::Entry New;
  New.Holds = std::move(V);
  New.At = Arg.At;
  Args.Entries.emplace_back(Means, std::move(New));
}

Endpoint Interpreter::endpoint(Arguments &Args, bool IsSource, State &S) {
  // Each of the source's roles follows the destination's.
  auto Mine = [&](Role OfDst) { return Role(int(OfDst) + IsSource); };
  auto Ignore = [&](std::initializer_list<Role> Roles) {
    for (Role Each : Roles)
      if (Arguments::Entry *Found = Args.find(Mine(Each)))
        Found->Ignored = true;
  };
  auto PointerIn = [&](Role OfDst) {
    const Arguments::Entry *Found = Args.find(Mine(OfDst));
    return Found && !Found->Ignored ? pointer(Found->Holds, S) : Pointer();
  };

  Endpoint Side;
  Side.Claimed = IsSource ? Args.Row->SrcSpace : Args.Row->DstSpace;
  Role Linear = Role::Dst;
  if (const Arguments::Entry *Type = Args.find(Mine(Role::DstType))) {
    enum { Host = 1, Device, Array, Unified };
    int64_t Chosen = sizeFrom(Type->Holds).integer().value_or(0);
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
  if (sizeFrom(Args[Role::Depth]).is(1) || !Args.find(Role::Depth)) {
    Ignore({Role::DstRows});
    if (sizeFrom(Args[Role::Height]).is(1))
      Ignore({Role::DstPitch});
  }
  for (auto [Means, Field] : {std::pair(Role::DstPitch, &Side.Pitch),
                              {Role::DstRows, &Side.SliceRows},
                              {Role::DstX, &Side.X},
                              {Role::DstY, &Side.Y},
                              {Role::DstZ, &Side.Z}})
    if (const Arguments::Entry *Found = Args.find(Mine(Means)))
      *Field = sizeFrom(Found->Holds);
  return Side;
}

/// The bytes in one channel of a CUarray_format.
static int64_t channelBytes(int64_t Format) {
  enum { U8 = 1, U16, U32, S8 = 8, S16, S32, Half = 16, Float = 32 };
  if (Format == U8 || Format == S8)
    return 1;
  if (Format == U16 || Format == S16 || Format == Half)
    return 2;
  return Format == U32 || Format == S32 || Format == Float ? 4 : 0;
}

Polynomial Interpreter::elementBytes(const Arguments &Args, const Transfer &T) {
  auto SizeOf = [&](int64_t Bytes) {
    return Bytes > 0 ? Polynomial(W.Symbols.sizeOf(Bytes))
                     : Polynomial::invalid();
  };
  if (Args.find(Role::ElementBytes)) {
    Size Given = sizeFrom(Args[Role::ElementBytes]);
    return Given.integer() ? SizeOf(*Given.integer()) : Given.Shape;
  }
  if (Args.find(Role::Format)) {
    std::optional<int64_t> Format = sizeFrom(Args[Role::Format]).integer();
    std::optional<int64_t> Count = sizeFrom(Args[Role::Channels]).integer();
    return SizeOf(
        Format && Count && *Count <= 4 ? channelBytes(*Format) * *Count : 0);
  }
  if (Args.find(Role::Bits)) {
    Polynomial Bits;
    for (const auto &[Means, Channel] : Args.Entries)
      if (Means == Role::Bits)
        Bits = Bits + sizeFrom(Channel.Holds).Shape;
    return SizeOf(integerOf(Bits).value_or(0) / 8);
  }
  for (const Endpoint *Side : {&T.Dst, &T.Src})
    if (Side->isArray() && Side->buffer() && Side->buffer()->Holds.Bytes)
      return SizeOf(Side->buffer()->Holds.Bytes);
  return SizeOf(Args.Row->ElementBytes);
}

Transfer Interpreter::transfer(const Node &N, Arguments &Args, State &S) {
  Transfer T;
  describe(T, N.At, S);
  T.Call = Args.Row;
  T.Name = N.Name;
  T.Statement = N.Kids[1].At;
  T.Does = Args.Does;
  T.Traits = Args.Traits;
  T.Within = InLoop;
  T.BatchEntry = Args.BatchEntry;
  T.Dst = endpoint(Args, /*IsSource=*/false, S);
  T.Src = endpoint(Args, /*IsSource=*/true, S);
  T.Width = T.has(api::Strided) ? Size(1) : sizeFrom(Args[Role::Width]);
  if (Args.find(Role::Height) || T.Dst.Pitch.isKnown()) {
    T.Dimensions = 2;
    T.Height = sizeFrom(Args[Role::Height]);
  }
  if (Args.find(Role::Depth)) {
    T.Dimensions = 3;
    T.Depth = sizeFrom(Args[Role::Depth]);
  }
  // cudaBindTexture's default size stands for all of the memory.
  if (T.has(api::WidthIsLimit) && T.Width.integer() >= int64_t(UINT32_MAX))
    T.Width = {};
  T.Kind = sizeFrom(Args[Role::Kind]);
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
  T.ElementBytes = {elementBytes(Args, T),
                    Args[Role::ElementBytes].Number.Path};

  for (const auto &[Means, Field] : Args.Entries) {
    if (Field.Ignored)
      continue;
    use(Field.Holds.Number.Path);
    // In a driver struct, no memory type and no chosen pointer may be zero.
    bool Needed = Args.find(Role::DstType) && Means >= Role::Dst &&
                  Means <= Role::SrcType &&
                  Args.Row->Owner == api::Vendor::Cuda;
    if (!Field.Path.empty() && (Field.Holds.Kind == Value::Unset ||
                                (Needed && Field.Holds.Kind == Value::Zeroes)))
      T.Unset.push_back({Field.Path.str(), Field.Holds.Number.Path, Means});
  }
  return T;
}

void Interpreter::launchByApi(const Node &N, Arguments &Args, State &S) {
  const ir::Function *Kernel = Args[Role::Kernel].Function;
  Value List = Args[Role::Arguments];
  if (!Kernel || List.Kind != Value::Address)
    return;
  const ir::Type *Slot = Kernel->Locals[0].Of;
  std::vector<Value> Values(1);
  for (unsigned Number = 1; Number <= Kernel->Parameters; ++Number) {
    const ir::Type *Of = Kernel->Locals[Number].Of;
    Value Where =
        load(S, offsetBy(List, (Number - 1) * Slot->Size, Slot), Slot);
    Values.push_back(Of->isScalar() ? load(S, Where, Of) : Where);
  }
  Values.push_back(Args[Role::Grid]);
  Values.push_back(Args[Role::Block]);
  launch(*Kernel, N, {S}, {std::move(Values)});
}

void Interpreter::perform(const Node &N, Arguments &Args, State &S) {
  if (Args.Does == Action::Launch)
    return launchByApi(N, Args, S);
  if (Args.Does == Action::Describe)
    return describeArray(N, Args, S);
  if (Args.Does == Action::Locate)
    return locate(N, Args, S);
  Transfer T = transfer(N, Args, S);
  if (T.Does >= Action::Allocate && T.Does <= Action::AllocateArray)
    allocate(N, Args, T, S);
  else if (Args.Unreadable && !Args.find(Role::Width))
    return forget(S, Args[Role::OutNode], 0);

  Value Target = Args[Role::Dst];
  if (T.Does == Action::Register && Target.Kind == Value::Address)
    W.buffer(Target.Object)->Space = Space::Pinned;
  if (T.Does == Action::Copy || T.Does == Action::Set)
    for (const Value &Changed : {Target, Args[Role::DstHost]})
      if (Changed.Kind == Value::Address &&
          (S.Memory.find(Changed.Object) ||
           W[Changed.Object].Kind == Object::Global))
        forget(S, Changed, 0);

  // A struct of settings that is sent to the device is read there.
  Value From = Args[Role::Src];
  if (T.Does == Action::Copy && T.Dimensions == 1 && T.Dst.X.is(0) &&
      From.Kind == Value::Address && From.Pointee && From.MemberBytes &&
      T.Width.is(From.Pointee->Size) && T.Src.buffer() &&
      T.Src.buffer()->Space == Space::Host && Target.Kind == Value::Address &&
      Target.Number.integer()) {
    copy(S, Target, From, From.Pointee, Step::Passed,
         {N.At.File, N.At.Offset, N.At.Length, false}, N.Name);
    // A zero is a counter or a flag that kernels go on to change.
    forgetConstants(S, Target.Object, /*OnlyZeroes=*/true);
  }

  Value Handle = Args[Role::Node];
  if (Args.find(Role::OutNode)) {
    Handle = create({}, nullptr);
    write(S, Args[Role::OutNode], sizeof(void *), Handle);
  }
  if (!Out)
    return;
  if (Handle.Kind == Value::Address && T.has(api::ExecUpdate))
    T.Replaces = W[Handle.Object].Node;
  else if (Handle.Kind == Value::Address)
    W[Handle.Object].Node = std::make_shared<Transfer>(T);
  Out->Transfers.push_back(std::move(T));
}

void Interpreter::touch(const Node &N, bool Counts, State &S) {
  // The call itself evaluates its arguments for the record.
  Facts *Record = Out;
  if (!Record)
    return;
  llvm::SaveAndRestore Quiet(Out, static_cast<Facts *>(nullptr));
  Pointer Where = pointer(evaluate(N.Kids[2], S), S);
  Size Length = sizeFrom(evaluate(N.Kids[3], S));
  if (Counts && (Where.To.Kind != Element::Data || !Where.To.Bytes))
    return;
  if (Counts)
    Length.Shape = Length.Shape * Polynomial(W.Symbols.sizeOf(Where.To.Bytes));
  if (Where.Into && Length.isKnown())
    Record->Touches.push_back({N.At, Where.Into, Length, Counts});
}

void Interpreter::runApi(const Node &N, State &S) {
  const api::Function &Row = api::functions()[N.Value];
  if (Row.Does == Action::Touch)
    return touch(N, Row.Traits & api::WidthInElements, S);
  llvm::ArrayRef<Node> Given = llvm::ArrayRef(N.Kids).drop_front(2);
  llvm::SmallVector<Value, 8> Values;
  for (const Node &Arg : Given)
    Values.push_back(evaluate(Arg, S));
  Value Result = evaluate(N.Kids[0], S);
  if (Result.Pointee)
    write(S, Result, Result.Pointee->Size, Value());

  int64_t Entries = 1;
  bool IsBatch = Row.Traits & api::Batch;
  for (auto [Means, V] : llvm::zip(Row.Roles, Values))
    if (Means == Role::Count)
      Entries = std::min(V.Number.integer().value_or(1), MaxBatchEntries);
  for (int64_t Entry = 0; Entry < Entries; ++Entry) {
    Arguments Args;
    Args.Row = &Row;
    Args.BatchEntry = Entry;
    Args.Traits = Row.Traits;
    Args.Does = Row.Does;
    for (auto [Means, Whole, Arg] : llvm::zip(Row.Roles, Values, Given)) {
      Value V = Whole;
      if (IsBatch && Means != Role::Count) {
        const ir::Type *Of = Arg.Of ? Arg.Of->Element : nullptr;
        V = Of && V.Kind == Value::Address ? offsetBy(V, Entry * Of->Size, Of)
                                           : Value();
        if (Of && Means != Role::Fields)
          V = after(load(S, V, Of), Step::Passed, Arg.At, N.Name);
      }
      if (Means != Role::Skip)
        gather(Args, Means, std::move(V), Arg, S);
    }
    if (!Args.find(Role::OutPointer) && Row.Does != Action::Locate)
      gather(Args, Role::OutPointer, Result, N.Kids[0], S);
    perform(N, Args, S);
  }
}

} // namespace cudatidy::engine
