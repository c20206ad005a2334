// Calls and launches. A callee is run anew for each call, on its arguments.
#include "engine/Interpreter.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudatidy::engine {

using ir::Op;

// A costlier callee is run only a few times from any one call, which keeps a
// tree of calls from growing exponentially.
constexpr uint64_t CheapCallee = 2500;
constexpr unsigned MaxCostlyInlinings = 3;
constexpr unsigned MaxCostlyInliningsInAll = 8;
// A function that reaches no CUDA call is run only for the values it gives.
constexpr uint64_t CheapHelper = 1000;
constexpr size_t MaxCallDepth = 3000;
constexpr size_t MaxLearningDepth = 6;
constexpr size_t MaxDevicePaths = 2;

void Interpreter::runBody(States &Paths) {
  Active.insert(Current->F);
  if (Out)
    W.Entered.insert(Current->F);
  run(Current->F->Body, Paths);
  unite(Paths, std::exchange(Current->Returned, {}));
  endLocals(0, Paths);
  unite(Paths, std::exchange(Paths, {}));
  Active.erase(Current->F);
}

States Interpreter::enter(const ir::Function &F) {
  Frame Entry;
  Entry.F = &F;
  Entry.In = W.Code.about(F).In;
  Coordinates Thread;
  llvm::SaveAndRestore Enter(Current, &Entry);
  llvm::SaveAndRestore Device(Launch, F.IsDevice ? &Thread : nullptr);
  if (F.IsDevice)
    MaxPaths = MaxDevicePaths;
  Visit = W.nextVisit();
  States Paths(1);
  for (unsigned Number = 0; Number <= F.Parameters; ++Number) {
    const ir::Variable &Var = F.Locals[Number];
    ObjectId Id = local(Number);
    if (!Var.Of->isScalar()) {
      ObjectId Given = W.create(Object::Foreign, Var.Of, Var.Name, Var.At);
      Paths[0].Memory.set(Id, W.initialContents(Given));
      continue;
    }
    Value V = W.input(Var.Of, Var.Name, Var.At, Var.Declared);
    // A pointer and the integer after it describe one piece of memory.
    if (V.Kind == Value::Address)
      W.group(V, Id, 0);
    else if (F.Locals[Number - 1].Of->Kind == ir::Type::Pointer)
      W.group(V, local(Number - 1), 0);
    if (F.IsMethod && Number == 1) {
      V.MaybeNull = false;
      W[V.Object].IsThis = true;
    }
    write(Paths[0], Value::address(Id, Var.Of), Var.Of->Size, std::move(V));
  }
  runBody(Paths);
  return Paths;
}

void Interpreter::invoke(const ir::Function &Callee, const Node &Call,
                         States &Paths,
                         llvm::ArrayRef<std::vector<Value>> Values) {
  Frame Inner;
  Inner.F = &Callee;
  Inner.In = W.Code.about(Callee).In;
  std::vector<ObjectId> Objects;
  {
    llvm::SaveAndRestore Enter(Current, &Inner);
    for (unsigned Number = 0; Number <= Callee.Parameters; ++Number)
      Objects.push_back(local(Number));
  }
  for (auto [S, Given] : llvm::zip(Paths, Values))
    for (auto [Number, Id] : llvm::enumerate(Objects)) {
      const ir::Type *Of = Callee.Locals[Number].Of;
      Value Parameter = Value::address(Id, Of);
      Value V = Number < Given.size() ? Given[Number] : Value();
      Site At = Call.Kind != Op::Api && Number + 1 < Call.Kids.size() &&
                        Call.Kids[Number + 1].At
                    ? Call.Kids[Number + 1].At
                    : Call.At;
      At.Editable = false;
      if (Of->isAggregate())
        copy(S, Parameter, V, Of, Step::Passed, At, Callee.Name);
      else if (Of->isScalar())
        write(S, Parameter, Of->Size,
              Number ? after(std::move(V), Step::Passed, At, Callee.Name) : V);
    }
  llvm::SaveAndRestore Enter(Current, &Inner);
  runBody(Paths);
}

void Interpreter::launch(const ir::Function &Kernel, const Node &Call,
                         States Paths, std::vector<std::vector<Value>> Values) {
  // A kernel changes nothing that the host's code is known to hold.
  if (!Out || !shouldInline(Call, Kernel))
    return;
  Coordinates Thread;
  for (auto [Path, S, Given] : llvm::enumerate(Paths, Values))
    for (int First : {6, 9}) {
      Value Shape = Given.back();
      Given.pop_back();
      for (unsigned Axis = 0; Axis < 3; ++Axis) {
        Size Length;
        if (Shape.Pointee && Shape.Pointee->Fields.size() == 3) {
          const ir::Field &Field = Shape.Pointee->Fields[Axis];
          Value Where = Shape;
          Where.Number.Shape = Where.Number.Shape + Field.Offset;
          Length = load(S, Where, Field.Of).Number;
        }
        Size &Known = Thread[First + Axis];
        Known = !Path || Known.Shape == Length.Shape ? Length : Size();
      }
    }
  llvm::SaveAndRestore Device(Launch, &Thread);
  llvm::SaveAndRestore Few(MaxPaths, std::max(MaxDevicePaths, Paths.size()));
  llvm::SaveAndRestore Outside(InLoop, std::shared_ptr<Loop>());
  llvm::SaveAndRestore SameVisit(Visit);
  invoke(Kernel, Call, Paths, Values);
}

const ir::Function *
Interpreter::target(const Node &N, llvm::ArrayRef<Value> Values, State &S) {
  if (N.Name.empty())
    return evaluate(N.Kids[1], S).Function;
  if (!(N.Value & ir::CallVirtual))
    return W.Code.function(N.Name, *Current->In);
  const Value &This = Values[1];
  if (This.Kind != Value::Address || !This.Number.Shape.isZero())
    return nullptr;
  // Only an object made in sight has a known class.
  const Object &Receiver = W[This.Object];
  if (Receiver.Kind == Object::Foreign || !Receiver.Of)
    return nullptr;
  for (auto [Slot, Overrider] : Receiver.Of->Virtuals)
    if (Slot == N.Name)
      return W.Code.function(Overrider, *Current->In);
  return nullptr;
}

bool Interpreter::shouldInline(const Node &N, const ir::Function &Callee) {
  const Program::Summary &About = W.Code.about(Callee);
  if (Active.contains(&Callee) ||
      Active.size() >= (W.Learning ? MaxLearningDepth : MaxCallDepth))
    return false;
  if (!About.Relevant && !Launch)
    return About.Cost <= CheapHelper;
  if (About.Cost <= CheapCallee)
    return true;
  return ++Inlinings[{&N, Probing > 0}] <= MaxCostlyInlinings &&
         (!Out || ++W.Inlinings[&N] <= MaxCostlyInliningsInAll);
}

void Interpreter::callUnknown(const Node &N, llvm::ArrayRef<Value> Values,
                              State &S, bool HasCode) {
  for (auto [Position, V] : llvm::enumerate(Values.drop_front())) {
    size_t Bit = ir::CallReadOnlyShift + Position;
    // A closure is passed by value, yet writes through what it captured.
    if (N.Kind == Op::Call && (Bit >= 63 || !(N.Value >> Bit & 1) ||
                               (V.Pointee && V.Pointee->IsClosure))) {
      forget(S, V);
      continue;
    }
    use(V.Number.Path);
    if (const Contents *Held =
            V.Kind == Value::Address ? S.Memory.find(V.Object) : nullptr)
      for (const Cell &C : Held->cells())
        use(C.Holds.Number.Path);
  }
  if (!(N.Value & (ir::CallLibrary | ir::CallGetter)) && N.Kind == Op::Call)
    forgetGlobals(S, HasCode);
  if (!N.Of->Size)
    return;

  Value Result;
  if ((N.Value & ir::CallGetter) && Values.size() == 2 && N.Of->isScalar() &&
      Values[1].Kind == Value::Address && Values[1].Number.integer()) {
    const Value &This = Values[1];
    int64_t Offset = std::clamp<int64_t>(*This.Number.integer(), 0, 1 << 30);
    unsigned Generation = 0;
    const Contents *Held = S.Memory.find(This.Object);
    const Cell *State = Held ? &Held->at(Offset) : nullptr;
    if (State)
      Generation = State->Holds.Kind == Value::Lazy &&
                           State->End >= Offset + This.MemberBytes
                       ? State->Holds.Generation
                       : Visit;
    Value &Known = Getters[{N.Name, This.Object, Generation, Offset}];
    if (Known.Kind == Value::Unknown)
      Known = W.input(N.Of, N.At.text(), {}, api::Unit::Unknown);
    Result = Known;
  } else if (N.Of->Kind == ir::Type::Integer) {
    Result = Value::integer(fresh(N));
  }
  write(S, Values[0], N.Of->Size, std::move(Result));
}

void Interpreter::runCall(const Node &N, States &Paths) {
  bool Launches = N.Kind == Op::Launch;
  using Group = std::pair<States, std::vector<std::vector<Value>>>;
  llvm::MapVector<const ir::Function *, Group> Groups;
  for (State &S : std::exchange(Paths, {})) {
    std::vector<Value> Values = {evaluate(N.Kids[0], S)};
    for (const Node &Arg : llvm::drop_begin(N.Kids, 2))
      Values.push_back(evaluate(Arg, S));
    Group &Same = Groups[target(N, Values, S)];
    Same.first.push_back(std::move(S));
    Same.second.push_back(std::move(Values));
  }
  for (auto &[Callee, Same] : Groups) {
    bool Inlined = !Launches && Callee && shouldInline(N, *Callee);
    if (InLoop && !Inlined)
      ++InLoop->Operations;
    if (Inlined)
      invoke(*Callee, N, Same.first, Same.second);
    else if (Launches && Callee)
      launch(*Callee, N, Same.first, std::move(Same.second));
    else
      for (auto [S, Values] : llvm::zip(Same.first, Same.second))
        callUnknown(N, Values, S, Callee);
    unite(Paths, std::move(Same.first));
  }
}

} // namespace cudatidy::engine
