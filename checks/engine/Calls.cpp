// Calls and launches. A callee is run anew for each call, on its arguments.
#include "engine/Interpreter.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudatidy::engine {

using ir::Op;

Interpreter::Frame Interpreter::frameFor(const ir::Function &F,
                                         const Site &Call) {
  Frame New;
  New.F = &F;
  New.In = W.Code.about(F).In;
  if (Record)
    New.Run = &W.Activations.emplace_back(
        Activation{&F, Call, Current ? Current->Run : nullptr, Now, {}});
  if (F.IsCutShort)
    drop("an expression is nested too deeply");
  return New;
}

void Interpreter::runBody(States &Paths) {
  Active.insert(Current->F);
  if (Record)
    W.Entered.insert(Current->F);
  for (State &S : Paths)
    recordStreamGiven(S);
  run(bodyOf(*Current->F), Paths);
  unite(Paths, std::exchange(Current->Returned, {}));
  endLocals(0, Paths);
  unite(Paths, std::exchange(Paths, {}));
  Active.erase(Current->F);
}

States Interpreter::enter(const ir::Function &F) {
  Root = &F;
  if (const ir::StreamHabits &Habits = W.Code.streams();
      Record && !Habits.MakesBlocking && !Habits.LaunchesOnDefault &&
      W.Code.about(F).Callers.empty() && F.Name != "main")
    Record->NonBlockingWorld = Habits.MakesNonBlockingAt;
  Frame Entry = frameFor(F, {});
  Coordinates AnyThread;
  llvm::SaveAndRestore Enter(Current, &Entry);
  llvm::SaveAndRestore Device(Thread, F.IsDevice ? &AnyThread : nullptr);
  if (F.IsDevice)
    MaxPaths = limits::DevicePaths;
  Skims = F.IsDevice && W.Code.about(F).isMostlyArithmetic();
  Now = W.tick();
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
    if (V.Kind == Value::Address)
      W[V.Object].Source.Kind = Provenance::Parameter;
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

void Interpreter::invoke(const ir::Function &Callee, ir::CallNode Call,
                         States &Paths,
                         llvm::ArrayRef<std::vector<Value>> Values) {
  Frame Inner = frameFor(Callee, Call->At);
  // A launch through the API table has its arguments in an array.
  llvm::ArrayRef<Node> Written =
      Call->Kind == Op::Api ? llvm::ArrayRef<Node>() : Call.arguments();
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
      Site At = Number - 1 < Written.size() && Written[Number - 1].At
                    ? Written[Number - 1].At
                    : Call->At;
      At.Editable = false;
      for (ObjectId Source : {Id, V.Kind == Value::Address ? V.Object : 0})
        if (Inner.Run && Number && Source)
          Inner.Run->Given.emplace_back(Source, Number);
      if (Of->isAggregate()) {
        copy(S, Parameter, V, Of, Step::Passed, At, Callee.Name);
      } else if (Of->isScalar()) {
        if (Number) {
          V = after(std::move(V), Step::Passed, At, Callee.Name, Of);
          noteHolder(V, Parameter, 0);
        }
        write(S, Parameter, Of->Size, std::move(V));
      }
    }
  llvm::SaveAndRestore Enter(Current, &Inner);
  runBody(Paths);
}

void Interpreter::launch(const ir::Function *Kernel, ir::CallNode Call,
                         llvm::MutableArrayRef<State> Paths,
                         llvm::ArrayRef<LaunchValues> Given) {
  // A kernel changes nothing that the host's code is known to hold.
  if (!Record)
    return;
  Coordinates Shape;
  llvm::SaveAndRestore Launches(Running, {});
  std::vector<std::vector<Value>> Values;
  for (auto [Path, S, Own] : llvm::enumerate(Paths, Given)) {
    auto Queued = begin<Launch>(Call->At, S);
    Queued.Kernel = Kernel ? Kernel->Name : Call->Name.split(',').first;
    Queued.On = stream(Own.Stream, S, Own.StreamAt);
    Queued.SharedBytes = Own.SharedBytes.Number;
    for (const Value &V : Own.Arguments) {
      if (V.Kind == Value::Address && W[V.Object].Kind != Object::Local)
        Queued.Memory.push_back(pointer(V, S));
      if (!Kernel)
        useAll(V, S);
    }
    recordArguments(Queued, Call, Own.Arguments, S);
    Running.push_back(record(std::move(Queued), S));
    llvm::append_range(Values.emplace_back(1), Own.Arguments);

    for (auto [First, Dim3] : {std::pair(6, &Own.Block), {9, &Own.Grid}})
      for (unsigned Axis = 0; Axis < 3; ++Axis) {
        Size Length;
        if (Dim3->Pointee && Dim3->Pointee->Fields.size() == 3) {
          const ir::Field &Field = Dim3->Pointee->Fields[Axis];
          Value Where = *Dim3;
          Where.Number.Shape = Where.Number.Shape + Field.Offset;
          Length = load(S, Where, Field.Of).Number;
        }
        Size &Known = Shape[First + Axis];
        Known = !Path || Known.Shape == Length.Shape ? Length : Size();
      }
  }
  if (!Kernel)
    return;
  const Program::Summary &About = W.Code.about(*Kernel);
  llvm::SaveAndRestore Mode(Skims, About.isMostlyArithmetic() &&
                                       !isGivenPitch(Paths, Values));
  if (Skims) {
    W.Entered.insert(Kernel);
    for (auto [S, Own] : llvm::zip(Paths, Given))
      for (const Value &V : Own.Arguments)
        useAll(V, S);
  }
  llvm::SaveAndRestore Until(SkimsUntil, Spent + limits::StepsOfOneKernel);
  if (Skims ? Active.contains(Kernel) ||
                  isOneInstanceTooMany(*Kernel, Paths, Values) ||
                  Skimmed[About.Like] > limits::StepsOfOneKernel
            : !shouldFollow(Call, *Kernel, Paths, Values)) {
    for (auto [S, Own] : llvm::zip(Paths, Given))
      for (const Value &V : Own.Arguments)
        useAll(V, S);
    return;
  }
  const int64_t Before = Spent;
  States OnDevice(Paths.begin(), Paths.end());
  llvm::SaveAndRestore Device(Thread, &Shape);
  llvm::SaveAndRestore Few(MaxPaths,
                           std::max(limits::DevicePaths, Paths.size()));
  llvm::SaveAndRestore Outside(InLoop, std::shared_ptr<Loop>());
  llvm::SaveAndRestore SameTick(Now);
  llvm::SaveAndRestore OnlyTheHosts(LastUnseen);
  llvm::SaveAndRestore NoneYet(DynamicShared, Value());
  invoke(*Kernel, Call, OnDevice, Values);
  if (Skims)
    Skimmed[About.Like] += Spent - Before;
  if (DynamicShared.Kind == Value::Address)
    for (auto [Queued, Own, S] : llvm::zip(Running, Given, Paths))
      recordSharedSize(*Queued, Own.SharedBytes, S);
}

void Interpreter::runLaunch(ir::LaunchNode N, States &Paths) {
  using Group = std::pair<States, std::vector<LaunchValues>>;
  llvm::MapVector<const ir::Function *, Group> Groups;
  for (State &S : std::exchange(Paths, {})) {
    LaunchValues Given;
    for (const Node &Argument : N.arguments())
      Given.Arguments.push_back(evaluate(Argument, S));
    Given.Grid = evaluate(N.grid(), S);
    Given.Block = evaluate(N.block(), S);
    Given.SharedBytes = evaluate(N.sharedBytes(), S);
    Given.Stream = evaluate(N.stream(), S);
    Given.StreamAt = N.stream().At;
    use(Given.SharedBytes.Number.Path);
    Group &Same = Groups[target(N, Given.Arguments, S).Function];
    Same.first.push_back(std::move(S));
    Same.second.push_back(std::move(Given));
  }
  for (auto &[Kernel, Same] : Groups) {
    if (InLoop)
      ++InLoop->Operations;
    launch(Kernel, N, Same.first, Same.second);
    unite(Paths, std::move(Same.first));
  }
}

Value Interpreter::target(ir::CallNode N, llvm::ArrayRef<Value> Arguments,
                          State &S) {
  if (N->Name.empty())
    return evaluate(N.target(), S);
  llvm::StringRef Key = N->Name;
  if (N.has(ir::CallVirtual)) {
    // Only an object made in sight has a known class.
    const Value &This = Arguments[0];
    if (This.Kind != Value::Address || !This.Number.Shape.isZero() ||
        W[This.Object].Kind == Object::Foreign || !W[This.Object].Of)
      return {};
    const auto &Virtuals = W[This.Object].Of->Virtuals;
    auto Slot = llvm::find_if(
        Virtuals, [&](const auto &Each) { return Each.first == N->Name; });
    if (Slot == Virtuals.end())
      return {};
    Key = Slot->second;
  }
  Value Code;
  Code.Kind = Value::Code;
  Code.Function = W.Code.function(Key, *Current->In);
  if (Code.Function && W.Code.disputes().divide(*Current->In, *Code.Function))
    Code.Function = nullptr;
  return Code;
}

bool Interpreter::repeats(const Question &Earlier, llvm::ArrayRef<Value> Values,
                          const Store &Memory) {
  auto IsArgument = [&](ObjectId Id) {
    return llvm::any_of(Values.drop_front(),
                        [&](const Value &V) { return V.Object == Id; });
  };
  return llvm::equal(
             llvm::drop_begin(Earlier.Values), Values.drop_front(),
             [](const Value &A, const Value &B) { return A.sameAs(B); }) &&
         Memory.compare(Earlier.Memory, [&](ObjectId Id) {
           const Contents *Now = Memory.find(Id);
           const Contents *Then = Earlier.Memory.find(Id);
           return !Now || (W[Id].Kind == Object::Local && !IsArgument(Id)) ||
                  (Then && Now->sameAs(*Then)) ||
                  llvm::all_of(Now->cells(), [](const Cell &C) {
                    return C.Holds.Kind == Value::Lazy;
                  });
         });
}

bool Interpreter::shouldFollow(const Node &N, const ir::Function &Callee,
                               llvm::ArrayRef<State> Paths,
                               llvm::ArrayRef<std::vector<Value>> Values) {
  const Program::Summary &About = W.Code.about(Callee);
  if (Active.contains(&Callee) || isOneInstanceTooMany(Callee, Paths, Values))
    return false;
  if (Active.size() >=
      (W.Learning ? limits::WriterCallDepth : limits::CallDepth)) {
    drop("calls are nested too deeply");
    return false;
  }
  if (!About.Relevant && !Thread)
    return About.Cost <= limits::CheapHelper;
  if (Skims && About.Cost > limits::CheapDeviceHelper &&
      !isGivenHostsMemory(llvm::ArrayRef(Values.front()).drop_front()))
    return false;
  if (About.Cost <= limits::CheapCallee)
    return true;
  bool IsDue = ++Followed[{&N, Probing > 0}] <= limits::CostlyCalls &&
               (Spent < limits::PatientSteps || Thread);
  if (!Record)
    return IsDue;
  std::vector<Question> &Earlier = Asked[&Callee];
  auto Both = llvm::zip(Paths, Values);
  bool IsNew = llvm::any_of(Both, [&](const auto &Path) {
    return llvm::none_of(llvm::ArrayRef(Earlier).take_back(limits::Questions),
                         [&](const Question &Q) {
                           return repeats(Q, std::get<1>(Path),
                                          std::get<0>(Path).Memory);
                         });
  });
  if (IsDue || (IsNew && Spent < limits::CarefreeSteps)) {
    for (auto [S, Given] : Both)
      if (IsNew)
        Earlier.push_back({Given, S.Memory});
    return true;
  }
  // On the device, a function that is given no memory has nothing to check.
  bool HasMemory =
      llvm::any_of(llvm::drop_begin(Values.front()),
                   [](const Value &V) { return V.Kind == Value::Address; });
  if (IsNew && (About.Relevant || HasMemory))
    drop("a large function was followed for only some of its calls");
  return false;
}

/// Code that is not followed reads \p Argument, and what it points to.
void Interpreter::useAll(const Value &Argument, const State &S) {
  use(Argument.Number.Path);
  if (const Contents *Held = Argument.Kind == Value::Address
                                 ? S.Memory.find(Argument.Object)
                                 : nullptr)
    for (const Cell &C : Held->cells())
      use(C.Holds.Number.Path);
}

void Interpreter::callUnknown(ir::CallNode N, llvm::ArrayRef<Value> Values,
                              State &S, bool HasCode) {
  llvm::ArrayRef<Value> Arguments = Values.drop_front();
  if (!N.has(ir::CallLibrary) || llvm::any_of(Arguments, [](const Value &V) {
        return V.Kind == Value::Address;
      }))
    LastUnseen = Now;
  for (auto [Position, V] : llvm::enumerate(Arguments))
    // A closure is passed by value, yet writes through what it captured.
    if (!N.onlyReads(Position) || (V.Pointee && V.Pointee->IsClosure))
      forget(S, V);
    else
      useAll(V, S);
  // `isOnDevice(p)`: the program goes on as the answer says.
  bool AsksAboutPointer = Arguments.size() == 1 && !N.has(ir::CallGetter) &&
                          Arguments[0].Kind == Value::Address &&
                          N->Of->Kind == ir::Type::Integer && N->Of->Size == 1;
  if (AsksAboutPointer)
    S.Held.edit(Arguments[0].Object).Moved = api::Space::Unknown;
  if (!N.has(ir::CallLibrary) && !N.has(ir::CallGetter))
    forgetGlobals(S, HasCode);
  if (!N->Of->Size)
    return;

  Value Result;
  if (N.has(ir::CallGetter) && Values.size() == 2 && N->Of->isScalar() &&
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
                       : Now;
    Value &Known = Getters[{N->Name, This.Object, Generation, Offset}];
    if (Known.Kind == Value::Unknown)
      Known = W.input(N->Of, N->At.text(), {}, api::Unit::Unknown);
    Result = Known;
  } else if (N->Of->Into != api::Space::Unknown ||
             N->Of->Declared != api::Unit::Unknown) {
    Result = W.input(N->Of, N->At.text(), N->At, api::Unit::Unknown);
  } else if (N->Of->Kind == ir::Type::Integer) {
    Result = Value::integer(fresh(N));
  }
  write(S, Values[0], N->Of->Size, std::move(Result));
}

void Interpreter::runCall(ir::CallNode N, States &Paths) {
  using Group = std::pair<States, std::vector<std::vector<Value>>>;
  llvm::MapVector<const ir::Function *, Group> Groups;
  for (State &S : std::exchange(Paths, {})) {
    const api::Function *Named =
        N->Name.empty() ? evaluateAgain(N.target(), S).Row : nullptr;
    if (const api::Function *Row =
            Named ? api::findFunction(Named->Name, N.arguments().size())
                  : nullptr) {
      W.Shared.CallApi(*this, {N, *Row, Row->Name, {}}, S);
      if (Row->Owner != api::Vendor::Other)
        write(S, evaluate(N.result(), S), N->Of->Size, Value::integer(0));
      Paths.push_back(std::move(S));
      continue;
    }
    std::vector<Value> Values = {evaluate(N.result(), S)};
    for (const Node &Argument : N.arguments())
      Values.push_back(evaluate(Argument, S));
    Group &Same =
        Groups[target(N, llvm::ArrayRef(Values).drop_front(), S).Function];
    Same.first.push_back(std::move(S));
    Same.second.push_back(std::move(Values));
  }
  for (auto &[Callee, Same] : Groups) {
    if (Callee && shouldFollow(N, *Callee, Same.first, Same.second)) {
      invoke(*Callee, N, Same.first, Same.second);
    } else {
      if (InLoop)
        ++InLoop->Operations;
      for (auto [S, Values] : llvm::zip(Same.first, Same.second)) {
        recordUnseenCall(N, Callee, llvm::ArrayRef(Values).drop_front(), S);
        callUnknown(N, Values, S, Callee);
      }
    }
    unite(Paths, std::move(Same.first));
  }
}

} // namespace cudatidy::engine
