// What code that is not followed may do to the order of work.
#include "engine/Interpreter.h"
#include "ir/Handles.h"

namespace cudatidy::engine {

using api::Conduct;
using api::Handle;

/// A library's handle or an execution policy may hold a stream unseen.
static bool isOpaque(const ir::Type *T) {
  while (T && T->Kind == ir::Type::Pointer)
    T = T->Element;
  return T && T->Kind == ir::Type::Record && T->Key.empty() &&
         T->Fields.empty() && !T->Name.starts_with("std::") &&
         !T->Name.contains("_IO_FILE");
}

static void widen(UnseenCall &Call, UnseenCall::ReachType To) {
  Call.MayWaitFor = std::max(Call.MayWaitFor, To);
}

/// Adds one argument. Call.MayWaitFor grows as if nothing were known of the
/// callee.
void Interpreter::addGiven(UnseenCall &Call, Value V, bool Writes,
                           const Site &At, State &S) {
  if (V.Kind != Value::Address)
    return;
  const ir::Type *Pointee = V.Pointee ? V.Pointee : W[V.Object].Of;
  // A reference, a view, or a variable in a call that could not be read.
  if (std::optional<ir::Field> Inner = ir::wrappedStream(Pointee)) {
    V.Number.Shape = V.Number.Shape + Inner->Offset;
    Pointee = Inner->Of;
  }
  if (Pointee && Pointee->Kind == ir::Type::Pointer && V.MemberBytes &&
      (W[V.Object].Kind == Object::Local ||
       ir::handleOf(Pointee) != Handle::None)) {
    V = load(S, V, Pointee);
    Pointee = Pointee->Element;
  }
  const Buffer *Made =
      V.Kind == Value::Address ? W[V.Object].Memory.get() : nullptr;
  Handle Is = Pointee ? api::handleTo(Pointee->Name) : Handle::None;
  if (Made && (Made->IsBlocking || Made->IsNonBlocking))
    Is = Handle::Stream;

  if (Is == Handle::Stream) {
    Call.Streams.push_back(stream(V, S, At));
    return widen(Call, UnseenCall::Given);
  }
  if (V.Kind != Value::Address)
    return;
  if (Is == Handle::Mark) {
    Call.Marks.push_back(W.buffer(V.Object));
    return widen(Call, UnseenCall::Given);
  }
  if (isOpaque(Pointee) || (Pointee && Pointee->IsClosure) ||
      ir::ownsHandle(Pointee) || ir::ownsHandle(W[V.Object].Of))
    widen(Call, UnseenCall::AllStreams);
  else if (W[V.Object].Kind != Object::Local)
    Call.Uses.push_back({pointer(V, S), Writes});
}

void Interpreter::recordUnseenMention(const Value &Named, State &S) {
  if (!Record || Thread || Named.Kind != Value::Address ||
      !ir::ownsHandle(Named.Pointee))
    return;
  // A variable that gets its first value has no stream yet.
  const Contents *Held = S.Memory.find(Named.Object);
  if (W[Named.Object].Kind == Object::Local &&
      (!Held || Held->at(0).Holds.Kind == Value::Unset))
    return;
  auto Call = begin<UnseenCall>({}, S);
  addGiven(Call, Named, /*Writes=*/false, {}, S);
  record(std::move(Call), S);
}

/// A handle in a global is known by that, since its value is often forgotten.
static ObjectId libraryHandle(World &W, llvm::ArrayRef<Value> Arguments) {
  if (Arguments.empty() || Arguments[0].Kind != Value::Address)
    return 0;
  const Provenance &Source = W[Arguments[0].Object].Source;
  const bool IsAllOfGlobal =
      Source.IsInGlobal && W[Source.Holder].Of->isScalar();
  return IsAllOfGlobal ? Source.Holder : Arguments[0].Object;
}

/// Which of a host function's arguments it writes through, if any.
static std::optional<size_t> writtenArgument(Conduct Does) {
  if (Does < Conduct::WritesFirst)
    return std::nullopt;
  return size_t(Does) - size_t(Conduct::WritesFirst);
}

/// The bytes between the first two of \p Arguments, if those are a range.
static std::optional<Size> rangeAt(llvm::ArrayRef<Value> Arguments) {
  // A reference to an element has the size of that.
  if (Arguments.size() < 2 || Arguments[0].Kind != Value::Address ||
      Arguments[0].Object != Arguments[1].Object || Arguments[1].MemberBytes)
    return std::nullopt;
  return Size(Arguments[1].Number.Shape - Arguments[0].Number.Shape);
}

void Interpreter::recordUnseenCall(ir::CallNode N, const ir::Function *Callee,
                                   llvm::ArrayRef<Value> Arguments, State &S) {
  const ObjectId Library = libraryHandle(W, Arguments);
  if (Library && Arguments.size() == 2 &&
      api::bindsStream(api::calleeName(N->Name)))
    S.Held.edit(Library).BoundTo =
        Arguments[1].Kind == Value::Address ? Arguments[1].Object : 0;
  if (!Record)
    return;
  if (Thread) {
    for (auto [Position, V] : llvm::enumerate(Arguments))
      recordUse(N->At, V, {}, !N.onlyReads(Position), S,
                !Position && api::updatesAtomically(api::calleeName(N->Name)));
    return;
  }
  auto Call = begin<UnseenCall>(N->At, S);
  Call.Name = api::calleeName(N->Name.empty() ? N->At.text() : N->Name);
  const bool IsLibrary =
      N.has(ir::CallLibrary) || Call.Name.starts_with("__builtin_");
  const Conduct Does = IsLibrary ? api::conductOf(Call.Name) : Conduct::Unknown;
  if (Does >= Conduct::ReadsRange) {
    for (size_t Position = 0; Position < Arguments.size(); ++Position) {
      const Value &V = Arguments[Position];
      const bool Writes = writtenArgument(Does) == Position;
      if (api::takesDeviceMemory(Call.Name) &&
          pointer(V, S).Space == api::Space::Device)
        continue;
      if (std::optional<Size> Bytes = rangeAt(Arguments.drop_front(Position))) {
        recordUse(N->At, V, *Bytes, Writes, S);
        ++Position;
      } else if (Does != Conduct::ReadsRange) {
        recordUse(N->At, V, {}, Writes, S);
      }
    }
    return;
  }
  if (Does == Conduct::Idle)
    return;

  bool HasPointers = false;
  for (auto [Position, V, Written] :
       llvm::enumerate(Arguments, N.arguments())) {
    HasPointers |= V.Kind == Value::Address;
    Value Typed = V;
    if (ir::handleOf(Written.Of) != Handle::None)
      Typed.Pointee = Written.Of->Element;
    addGiven(Call, Typed, !N.onlyReads(Position), Written.At, S);
  }

  const bool IsIndirect =
      !IsLibrary && (N->Name.empty() || N.has(ir::CallVirtual));
  // With no pointer and no result it is called for an effect, such as a wait.
  const bool IsForEffect =
      !HasPointers &&
      (!N->Of->Size || N->Of->Name.ends_with_insensitive("error"));
  if (Does == Conduct::Queues) {
    Call.MayWaitFor = UnseenCall::Nothing;
    if (ObjectId Bound = S.Held[Library].BoundTo; Bound && Call.Streams.empty())
      Call.Streams = {stream(Value::address(Bound, nullptr), S)};
    // A library begins where its pointers point.
    for (Use &Each : Call.Uses)
      Each.IsSeen = true;
    Call.UsesDefault = Call.Streams.empty() && !W.Code.streams().BindsLibraries;
  } else if (Does == Conduct::WaitsForArguments) {
    // What holds a launch's stream may also hold attributes that order it.
    Call.MayWaitFor = std::min(Call.MayWaitFor, UnseenCall::OwnStreams);
  } else if (Does == Conduct::Waits || IsIndirect ||
             (Callee ? W.Code.about(*Callee).Orders : IsForEffect)) {
    Call.MayWaitFor = UnseenCall::AllStreams;
  } else if (N.has(ir::CallGetter)) {
    Call.MayWaitFor = std::min(Call.MayWaitFor, UnseenCall::OwnStreams);
  }
  // Any of the program's own functions can reach a stream in a global.
  Call.ReachesGlobals = !IsLibrary && !Callee && !N.has(ir::CallGetter);
  if (Call.MayWaitFor || Call.UsesDefault || Call.ReachesGlobals ||
      !Call.Streams.empty())
    record(std::move(Call), S);
}

} // namespace cudatidy::engine
