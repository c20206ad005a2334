// Statements other than loops and calls.
#include "engine/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudatidy::engine {

using ir::Op;

// One entry point may not spend what the others need.
constexpr int64_t EntryBudget = 1'500'000;
constexpr int64_t EntryBudgetPerNode = 60;
constexpr int64_t LearningBudget = 100'000;

Interpreter::Interpreter(World &W, Facts *Out)
    : W(W), Out(Out),
      Budget(Out ? EntryBudget + EntryBudgetPerNode * W.Code.size()
                 : LearningBudget) {}

bool Interpreter::spend(int64_t Steps) {
  Budget -= Steps;
  W.Budget -= Steps;
  GaveUp |= Budget < 0 || W.Budget < 0;
  return !GaveUp;
}

ObjectId Interpreter::local(unsigned Number) {
  ObjectId &Id = Current->Objects[Number];
  if (!Id) {
    const ir::Variable &Var = Current->F->Locals[Number];
    Id = W.create(Object::Local, Var.Of, Var.Name, Var.At);
    if (!Launch)
      W[Id].Space = api::Space::Host;
    Current->Live.push_back(Number);
  }
  return Id;
}

void Interpreter::endLocals(int64_t First, States &Paths) {
  // Locals are numbered as they are declared, so the newest end first.
  std::vector<unsigned> &Live = Current->Live;
  for (; !Live.empty() && Live.back() >= First; Live.pop_back()) {
    auto Found = Current->Objects.find(Live.back());
    for (State &S : Paths)
      S.Memory.erase(Found->second);
    for (States *Away : {Current->Breaks, Current->Continues})
      for (State &S : Away ? *Away : Paths)
        S.Memory.erase(Found->second);
    for (State &S : Current->Returned)
      S.Memory.erase(Found->second);
    Current->Objects.erase(Found);
  }
}

void Interpreter::runBlock(const Node &N, States &Paths) {
  for (const Node &Kid : N.Kids) {
    if (Paths.empty() && Current->Jumps.empty())
      break;
    run(Kid, Paths);
  }
  size_t Before = Current->Live.size();
  endLocals(N.Value, Paths);
  // Paths that differed only in those locals are now one.
  if (Paths.size() > 1 && Current->Live.size() != Before)
    unite(Paths, std::exchange(Paths, {}));
}

void Interpreter::runSwitch(const Node &N, States &Paths) {
  llvm::DenseMap<const Node *, States> Entering;
  const Node *Default = nullptr;
  States Rest = std::exchange(Paths, {});
  for (const Node &Mark : N.Kids) {
    if (Mark.Kind != Op::Case)
      continue;
    if (Mark.Kids.empty()) {
      Default = &Mark;
      continue;
    }
    for (State &S : std::exchange(Rest, {})) {
      Value Chosen = evaluate(N.Kids[0], S);
      Node Test{Op::Binary, '=', nullptr, {}, {}, {}};
      Value Label =
          Value::integer(number(evaluate(Mark.Kids[0], S), Mark).Shape);
      Chosen = Value::integer(number(Chosen, N).Shape);
      Value Equal = evaluateBinary(Test, Chosen, Label, S);
      split(Equal, nullptr, nullptr, std::move(S), Entering[&Mark], Rest);
    }
  }
  States Exits;
  (Default ? Entering[Default] : Exits) = std::move(Rest);
  llvm::SaveAndRestore Breaks(Current->Breaks, &Exits);
  for (const Node &Kid : llvm::drop_begin(N.Kids)) {
    if (Kid.Kind == Op::Case)
      unite(Paths, std::move(Entering[&Kid]));
    else
      run(Kid, Paths);
  }
  unite(Paths, std::move(Exits));
}

void Interpreter::runStore(const Node &N, State &S) {
  const Node &Target = N.Kids[0];
  Value V = evaluate(N.Kids[1], S);
  Value Where = evaluate(Target, S);
  recordAccess(Target, Where, N.Of, S);
  if (Where.Kind != Value::Address)
    return use(V.Number.Path);
  if (!N.Of->isScalar()) {
    // Stores of floats into buffers are most of a kernel, and change no size.
    if (W[Where.Object].Kind == Object::Local || S.Memory.find(Where.Object))
      write(S, Where, std::max(N.Of->Size, 1U), Value());
    return;
  }
  if (V.Kind == Value::Unknown && N.Of->Kind == ir::Type::Integer)
    V = Value::integer(fresh(N));
  if (V.Kind == Value::Integer) {
    bool ToVariable = !N.Name.empty() &&
                      (Target.Kind == Op::Local || Target.Kind == Op::Global);
    if ((N.Value || ToVariable) && N.Kids[1].Kind != Op::Load)
      V.Number.Shape = named(V.Number.Shape, N.Name, N.At);
    if (const Symbol *Alone = V.Number.Shape.asSymbol();
        Alone && Alone->Name.empty() && Alone->Kind != Symbol::SizeOf)
      Alone->Name = N.Name.str();
  } else if (V.Kind == Value::Address && W[V.Object].Kind == Object::Heap) {
    Buffer &B = *W.buffer(V.Object);
    // A byte pointer into rows says nothing about what they hold.
    Element To = elementOf(N.Of->Element);
    if (!B.Holds.Bytes && B.Kind != Buffer::Array &&
        (To.Bytes > 1 || (B.Kind == Buffer::Linear && B.Name.empty())))
      B.Holds = To;
    if (B.Name.empty())
      B.Name = N.Name.str();
    if (!W[V.Object].Of || !W[V.Object].Of->Size)
      W[V.Object].Of = N.Of->Element;
    B.IsTableRow |= InLoop && B.Birth > InLoop->FirstVisit &&
                    Where.Number.Shape.mentions(InLoop->Pass);
  }
  bool Returns = Target.Kind == Op::Load && Target.Kids[0].Kind == Op::Local &&
                 Target.Kids[0].Value == 0;
  if (Returns)
    V = after(std::move(V), Step::Returned, N.At, Current->F->Name);
  else if (!N.Name.empty())
    V = after(std::move(V), Step::Stored, N.At, N.Name);
  // Code that is out of sight may read it there.
  if (Object::KindType Kind = W[Where.Object].Kind;
      Kind == Object::Foreign || Kind == Object::Global)
    use(V.Number.Path);
  write(S, Where, N.Of->Size, std::move(V));
}

void Interpreter::runClear(const Node &N, State &S) {
  Value Where = evaluate(N.Kids[0], S);
  std::optional<int64_t> Bytes = N.Of ? N.Of->Size : 0;
  if (N.Kids.size() > 1)
    Bytes = evaluate(N.Kids[1], S).Number.integer();
  if (!Bytes || *Bytes <= 0)
    return forget(S, Where, 0);
  Site At = N.At;
  At.Editable = false;
  write(S, Where, *Bytes,
        Value::filler(Value::Zeroes, step(Step::Cleared, At, N.Name, 0)));
}

void Interpreter::runOnEach(const Node &N, State &S) {
  switch (N.Kind) {
  case Op::Declare: {
    ObjectId Id = local(N.Value);
    Route Origin;
    if (W[Id].Of->isAggregate())
      Origin = step(Step::Declared, N.At, W[Id].Name, Polynomial::invalid());
    return S.Memory.set(Id, Contents(Value::filler(Value::Unset, Origin)));
  }
  case Op::Store:
    return runStore(N, S);
  case Op::Copy: {
    Value From = evaluate(N.Kids[1], S);
    Value To = evaluate(N.Kids[0], S);
    recordAccess(N.Kids[1], From, N.Of, S);
    recordAccess(N.Kids[0], To, N.Of, S);
    return copy(S, To, From, N.Of, Step::Copied, N.At, N.Name);
  }
  case Op::Clear:
    return runClear(N, S);
  case Op::Forget:
    for (const Node &Kid : N.Kids)
      forget(S, evaluate(Kid, S));
    return;
  case Op::Use:
    for (const Node &Kid : N.Kids)
      if (Value V = evaluate(Kid, S); N.Value && V.Kind == Value::Address)
        escape(S, V);
    return;
  case Op::New:
    return runNew(N, S);
  case Op::Api:
    return runApi(N, S);
  default:
    for (const Node &Kid : N.Kids)
      evaluate(Kid, S);
  }
}

void Interpreter::run(const Node &N, States &Paths) {
  if (!spend(Paths.size())) {
    Paths.clear();
    Current->Jumps.clear();
    return;
  }
  if (Paths.empty() && N.Kind != Op::Label && N.Kind != Op::Block)
    return;
  Visit = W.nextVisit();
  JustCreated.clear();
  auto Leave = [&](States *To) {
    if (To)
      unite(*To, std::exchange(Paths, {}));
    Paths.clear();
  };
  switch (N.Kind) {
  case Op::Block:
    return runBlock(N, Paths);
  case Op::If: {
    if (Drifted && Paths.size() > 2) {
      shrink(Paths, 1);
      Drifted = false;
    }
    States Else;
    for (State &S : std::exchange(Paths, {}))
      split(N.Kids[0], std::move(S), Paths, Else);
    run(N.Kids[1], Paths);
    run(N.Kids[2], Else);
    return unite(Paths, std::move(Else));
  }
  case Op::Loop:
    return runLoop(N, Paths);
  case Op::Switch:
    return runSwitch(N, Paths);
  case Op::Break:
    return Leave(Current->Breaks);
  case Op::Continue:
    return Leave(Current->Continues);
  case Op::Return:
    return Leave(&Current->Returned);
  case Op::Stop:
    return Leave(nullptr);
  case Op::Goto:
    // A jump backwards is never picked up, so its path ends here.
    return Leave(&Current->Jumps[N.Name]);
  case Op::Label:
    if (auto Found = Current->Jumps.find(N.Name);
        Found != Current->Jumps.end()) {
      unite(Paths, std::move(Found->second));
      Current->Jumps.erase(Found);
    }
    return;
  case Op::Call:
  case Op::Launch:
    return runCall(N, Paths);
  default:
    if (InLoop && N.Kind == Op::Api &&
        api::functions()[N.Value].Does != api::Action::Touch)
      ++InLoop->Operations;
    for (State &S : Paths)
      runOnEach(N, S);
  }
}

} // namespace cudatidy::engine
