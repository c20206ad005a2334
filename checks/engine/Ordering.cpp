// What the order of work is judged from: streams, uses of memory, and the back
// edges of loops.
#include "engine/Interpreter.h"
#include "ir/Handles.h"

namespace cudatidy::engine {

bool Interpreter::isTakenToBlock(const Buffer &Handle) const {
  if (Handle.IsBlocking || Handle.IsNonBlocking ||
      Handle.Source.Kind == Provenance::Made)
    return Handle.IsBlocking;
  const ir::StreamHabits &Habits = W.Code.streams();
  const bool AllBlock =
      !Habits.MakesNonBlocking && (Habits.MakesBlocking || W.Code.hasMain());
  if (Handle.Source.Kind == Provenance::Parameter)
    return AllBlock && !W.Code.about(*Root).Callers.empty();
  // The analysis may have lost sight of any stream that the program makes.
  return AllBlock || Habits.MakesBlocking;
}

Stream Interpreter::stream(const Value &V, const State &S, const Site &At) {
  Stream On;
  On.At = At;
  if (V.Kind != Value::Address) {
    // 0, cudaStreamLegacy and cudaStreamPerThread are 0, 1 and 2.
    std::optional<int64_t> Number = V.isZero() ? 0 : V.Number.integer();
    bool IsBuiltIn = Number >= 0 && Number <= 2;
    On.Kind = IsBuiltIn ? Stream::KindType(Stream::Default + *Number)
                        : Stream::Unknown;
  } else if ((On.Handle = pointer(V, S).Into)) {
    On.Kind = Stream::Own;
    On.IsTakenToBlock = isTakenToBlock(*On.Handle);
    On.Address = W[V.Object].Location;
  }
  return On;
}

void Interpreter::recordStreamGiven(State &S) {
  unsigned Number = Record && !Thread ? ir::streamParameter(*Current->F) : 0;
  if (!Number)
    return;
  const ir::Type *Of = Current->F->Locals[Number].Of;
  Value Where = Value::address(local(Number), Of);
  if (std::optional<ir::Field> Inner = ir::wrappedStream(Of)) {
    Where.Number.Shape = Inner->Offset;
    Of = Inner->Of;
  } else if (ir::handleOf(Of) != api::Handle::Stream) {
    Where = load(S, Where, Of);
    Of = Of->Element;
  }
  const Stream Here = stream(load(S, Where, Of), S);
  Stream &Known =
      Record->StreamGiven.try_emplace(Current->Run, Here).first->second;
  if (Known.Kind != Here.Kind || Known.Handle != Here.Handle)
    Known = {Stream::Unknown, nullptr};
}

/// Whether a condition such as `row > 0` keeps the first thread from here.
static bool sparesFirstIndex(const Guard *Newest) {
  unsigned Left = limits::GuardsSearched;
  for (const Guard *G = Newest; G && Left; G = G->Older.get(), --Left) {
    if (!G->Test->Varies)
      continue;
    std::optional<int64_t> Excess =
        atFirstIndex(G->Test->Left - G->Test->Right).asInteger();
    if (Excess &&
        G->Holds != (G->Test->Operator == '<' ? *Excess < 0 : !*Excess))
      return true;
  }
  return false;
}

void Interpreter::recordUse(const Site &At, const Value &Where,
                            const Size &Bytes, bool Writes, State &S,
                            bool IsAtomic) {
  if (!Record || Where.Kind != Value::Address)
    return;
  if (!Thread) {
    const Object &Used = W[Where.Object];
    const bool IsOnDevice =
        Used.Memory && Used.Memory->Space == api::Space::Device;
    if (!At || !(Used.IsLent || IsOnDevice || Used.Kind == Object::Heap))
      return;
    auto Done = begin<HostUse>(At, S);
    if (!IsOnDevice)
      Record->UsesOfHostMemory.insert({Done.When, At.Offset, Writes});
    if (!Used.IsLent && !IsOnDevice)
      return;
    Done.Where = pointer(Where, S);
    Done.Bytes = Bytes;
    Done.Writes = Writes;
    record(std::move(Done), S);
    return;
  }
  // What the kernel has made, such as its shared memory, no one else uses.
  if (Running.empty() || W[Where.Object].Birth > Running[0]->When ||
      (W[Where.Object].Kind == Object::Local &&
       W[Where.Object].Space != api::Space::Host))
    return;
  Use New = {pointer(Where, S), Writes, /*IsSeen=*/true, IsAtomic};
  New.Where.Offset.Path = nullptr;
  if (varies(New.Where.Offset.Shape) && sparesFirstIndex(S.Guards.get()))
    New.Where.Offset = {};
  const Polynomial Begin = atFirstIndex(New.Where.Offset.Shape);
  for (Launch *Each : Running) {
    bool IsKnown = false;
    // What is seen takes the place of what the arguments suggest.
    llvm::erase_if(Each->Uses, [&](const Use &Old) {
      if (Old.Where.Into != New.Where.Into)
        return false;
      IsKnown |=
          Old.IsSeen && Old.Writes >= Writes &&
          (!Begin.isValid() || atFirstIndex(Old.Where.Offset.Shape) == Begin);
      return !Old.IsSeen;
    });
    if (!IsKnown && Each->Uses.size() < limits::LaunchUses)
      Each->Uses.push_back(New);
  }
}

void Interpreter::recordArguments(Launch &Queued, ir::CallNode Call,
                                  llvm::ArrayRef<Value> Arguments,
                                  const State &S) {
  auto Add = [&](const Value &V, bool Writes) {
    if (V.Kind == Value::Address && W[V.Object].Kind != Object::Local)
      Queued.Uses.push_back({pointer(V, S), Writes});
  };
  for (auto [Position, V] : llvm::enumerate(Arguments)) {
    Add(V, Call->Kind == ir::Op::Launch && !Call.onlyReads(Position));
    // A struct of arguments.
    if (V.Kind == Value::Address && W[V.Object].Kind == Object::Local)
      if (const Contents *Held = S.Memory.find(V.Object))
        for (const Cell &Field : Held->cells())
          Add(Field.Holds, /*Writes=*/false);
  }
}

void Interpreter::recordBackEdge(std::shared_ptr<const Loop> Of, unsigned First,
                                 const State &Again, const States &Exits) {
  if (!Record || Thread || !Again.Past || Again.Past->Number < First)
    return;
  BackEdge &Edge = Record->BackEdges.emplace_back();
  Edge.Of = std::move(Of);
  Edge.First = First;
  Edge.End = Record->histories().size();
  Edge.Again = Again.Past;
  Edge.Guards = Again.Guards;
  for (const State &S : Exits) {
    Edge.Exits.push_back(S.Past);
    unsigned Left = limits::GuardsSearched;
    for (const Guard *G = Again.Guards.get(); G && S.Guards && Left;
         G = G->Older.get(), --Left)
      if (G->Test == S.Guards->Test && G->Holds != S.Guards->Holds)
        Edge.Tests.push_back(G->Test);
  }
}

/// The data of the vector at \p Where, or 0 if it is none.
static ObjectId dataOf(World &W, const Store &Memory, const Value &Where,
                       const ir::Type *Of) {
  if (!Of || Of->Kind != ir::Type::Container || Where.Kind != Value::Address)
    return 0;
  const Contents *Held = Memory.find(Where.Object);
  std::optional<int64_t> Offset = Where.Number.integer();
  if (!Held || !Offset || *Offset < 0)
    return 0;
  Value Data = Held->at(*Offset).Holds;
  if (Data.Kind == Value::Lazy && Data.Object == Where.Object)
    Data = W.materialize(Data, *Offset, Of->Fields[0].Of);
  return Data.Kind == Value::Address ? Data.Object : 0;
}

void Interpreter::handOn(const Value &From, const ir::Type *Of, State &S) {
  if (ObjectId Data = Record ? dataOf(W, S.Memory, From, Of) : 0)
    W[Data].IsHandedOn = true;
}

void Interpreter::recordEndOfData(ObjectId Vector, State &S) {
  if (!Record || Thread)
    return;
  const Object &Ending = W[Vector];
  ObjectId Data =
      dataOf(W, S.Memory, Value::address(Vector, Ending.Of), Ending.Of);
  // What an entry point returns is for its caller to read.
  if (!Data || !W[Data].IsLent || (W[Data].IsHandedOn && Current->F != Root))
    return;
  auto End = begin<ScopeEnd>(Ending.At, S);
  End.Memory = W.buffer(Data);
  End.IsHandedOn = W[Data].IsHandedOn;
  record(std::move(End), S);
}

} // namespace cudatidy::engine
