// Statements other than loops and calls.
#include "engine/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudatidy::engine {

using ir::Op;

Interpreter::Interpreter(World &W, Trace *Record)
    : W(W), Record(Record), Budget(Record ? limits::entryBudget(W.Code.size())
                                          : limits::WriterBudget) {}

void Interpreter::drop(llvm::StringRef Why) {
  if (Record && Dropped.empty())
    Dropped = Why;
}

bool Interpreter::spend(int64_t Steps) {
  Spent += Steps;
  W.Shared.Budget -= Steps;
  if (Spent > Budget || W.Shared.Budget < 0 ||
      W.objectCount() > Store::MaxObjects / 2) {
    GaveUp = true;
    Dropped = "the work budget ran out";
  }
  return !GaveUp;
}

ObjectId Interpreter::local(unsigned Number) {
  ObjectId &Id = Current->Objects[Number];
  if (!Id) {
    const ir::Variable &Var = Current->F->Locals[Number];
    Id = W.create(Object::Local, Var.Of, Var.Name, Var.At);
    W[Id].LocalVariable = &Var;
    if (!Thread)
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
    for (States *Each : {&Paths, Current->Breaks.Paths,
                         Current->Continues.Paths, &Current->Returned})
      if (Each)
        for (State &S : *Each) {
          recordScopeEnd(Found->second, S);
          S.Memory.erase(Found->second);
        }
    Current->Objects.erase(Found);
  }
}

void Interpreter::runDeferred(size_t From, States &Paths) {
  for (size_t Next = Current->Deferred.size(); Next > From; --Next)
    run(*Current->Deferred[Next - 1], Paths);
}

void Interpreter::runBlock(ir::BlockNode N, States &Paths) {
  size_t Pending = Current->Deferred.size();
  for (const Node &Kid : N.statements()) {
    if (Paths.empty() && Current->Jumps.empty())
      break;
    run(Kid, Paths);
  }
  runDeferred(Pending, Paths);
  Current->Deferred.resize(Pending);
  size_t Before = Current->Live.size();
  endLocals(N.firstLocal(), Paths);
  // Paths that differed only in those locals are now one.
  if (Paths.size() > 1 && Current->Live.size() != Before)
    unite(Paths, std::exchange(Paths, {}));
}

void Interpreter::runSwitch(ir::SwitchNode N, States &Paths) {
  llvm::DenseMap<const Node *, States> Entering;
  const Node *Default = nullptr;
  States Rest = std::exchange(Paths, {});
  for (const Node &Mark : N.body()) {
    if (Mark.Kind != Op::Case)
      continue;
    const Node *Wanted = ir::CaseNode(Mark).value();
    if (!Wanted) {
      Default = &Mark;
      continue;
    }
    for (State &S : std::exchange(Rest, {})) {
      Value Chosen = evaluate(N.value(), S);
      Node Test{Op::Binary, '=', nullptr, {}, {}, {}};
      Value Label = Value::integer(number(evaluate(*Wanted, S), Mark).Shape);
      Chosen = Value::integer(number(Chosen, N).Shape);
      Value Equal = evaluateBinary(Test, Chosen, Label, S);
      split(Equal, nullptr, nullptr, std::move(S), Entering[&Mark], Rest);
    }
  }
  States Exits;
  (Default ? Entering[Default] : Exits) = std::move(Rest);
  llvm::SaveAndRestore Breaks(Current->Breaks, exitTo(Exits));
  for (const Node &Kid : N.body()) {
    if (Kid.Kind == Op::Case)
      unite(Paths, std::move(Entering[&Kid]));
    else
      run(Kid, Paths);
  }
  runDeferred(Current->Breaks.Deferred, Paths);
  Current->Deferred.resize(Current->Breaks.Deferred);
  unite(Paths, std::move(Exits));
}

static bool isLoad(const ir::Node &N) {
  return N.Kind == Op::Load ||
         (N.Kind == Op::Cast && isLoad(ir::UnaryNode(N).operand()));
}

void Interpreter::runStore(ir::AssignNode N, State &S) {
  const Node &Target = N.target();
  Value V = evaluate(N.source(), S);
  Value Where = evaluate(Target, S);
  recordAccess(Target, Where, N->Of, S);
  recordUse(Target.At ? Target.At : N->At, Where, Size(N->Of->Size),
            /*Writes=*/true, S);
  if (Where.Kind != Value::Address)
    return use(V.Number.Path);
  if (!N->Of->isScalar()) {
    // Stores of floats into buffers are most of a kernel, and change no size.
    if (W[Where.Object].Kind == Object::Local || S.Memory.find(Where.Object))
      write(S, Where, std::max(N->Of->Size, 1U), Value());
    return;
  }
  if (V.Kind == Value::Unknown && N->Of->Kind == ir::Type::Integer)
    V = Value::integer(fresh(N));
  if (V.Kind == Value::Integer) {
    bool ToVariable = !N->Name.empty() &&
                      (Target.Kind == Op::Local || Target.Kind == Op::Global);
    if ((N.isFirstValue() || ToVariable) && !isLoad(N.source()))
      V.Number.Shape = named(V.Number.Shape, N->Name, N->At);
    if (const Symbol *Alone = V.Number.Shape.asSymbol();
        Alone && Alone->Name.empty() && Alone->Kind != Symbol::SizeOf)
      Alone->Name = N->Name.str();
  } else if (V.Kind == Value::Address && W[V.Object].Kind == Object::Heap) {
    Buffer &B = *W.buffer(V.Object);
    // A byte pointer into rows says nothing about what they hold.
    Element To = elementOf(N->Of->Element);
    if (!B.Holds.Bytes && B.Kind != Buffer::Array &&
        (To.Bytes > 1 || (B.Kind == Buffer::Linear && B.Name.empty())))
      B.Holds = To;
    if (B.Name.empty())
      B.Name = N->Name.str();
    if (const ir::Type *&Of = W[V.Object].Of;
        !Of || (!Of->Size && !Of->isAggregate()))
      Of = N->Of->Element;
    B.IsTableRow |= InLoop && B.Birth > InLoop->Began &&
                    Where.Number.Shape.mentions(InLoop->Pass);
  }
  if (N.setsResult())
    V = after(std::move(V), Step::Returned, N->At, Current->F->Name, N->Of);
  else if (!N->Name.empty())
    V = after(std::move(V), Step::Stored, N->At, N->Name, N->Of);
  if (!N.setsResult() && !N->Name.empty())
    noteHolder(V, Where, 0);
  // Code that is out of sight may read it there.
  if (Object::KindType Kind = W[Where.Object].Kind;
      Kind == Object::Foreign || Kind == Object::Global)
    use(V.Number.Path);
  write(S, Where, N->Of->Size, std::move(V));
}

void Interpreter::runClear(ir::ClearNode N, State &S) {
  Value Where = evaluate(N.target(), S);
  std::optional<int64_t> Bytes = N->Of ? N->Of->Size : 0;
  if (N.bytes())
    Bytes = evaluate(*N.bytes(), S).Number.integer();
  if (!Bytes || *Bytes <= 0)
    return forget(S, Where, 0);
  Site At = N->At;
  At.Editable = false;
  write(S, Where, *Bytes,
        Value::filler(Value::Zeroes, step(Step::Cleared, At, N->Name, 0)));
}

void Interpreter::runNew(ir::NewNode N, State &S) {
  Buffer New;
  New.Kind = N.isDeclaration() ? Buffer::Variable : Buffer::Linear;
  New.Space = N.space();
  New.Name = N->Name.str();
  New.At = N->At;
  New.Holds = elementOf(N->Of);
  Size *Shape[] = {&New.Bytes, &New.Width, &New.Rows, &New.Slices};
  for (auto [Part, Given] : llvm::zip(Shape, N.sizes()))
    *Part = evaluate(Given, S).Number;
  write(S, evaluate(N.target(), S), sizeof(void *),
        create(std::move(New), N->Of));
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
    ir::AssignNode Copy = N;
    Value From = evaluate(Copy.source(), S);
    Value To = evaluate(Copy.target(), S);
    recordAccess(Copy.source(), From, N.Of, S);
    recordAccess(Copy.target(), To, N.Of, S);
    recordUse(N.At, From, Size(N.Of->Size), /*Writes=*/false, S);
    recordUse(N.At, To, Size(N.Of->Size), /*Writes=*/true, S);
    handOn(From, N.Of, S);
    return copy(S, To, From, N.Of, Step::Copied, N.At, N.Name);
  }
  case Op::Clear:
    return runClear(N, S);
  case Op::Forget:
    for (const Node &Kid : N.Kids) {
      Value Changed = evaluate(Kid, S);
      recordUnseenMention(Changed, S);
      forget(S, Changed);
    }
    return;
  case Op::New:
    return runNew(N, S);
  case Op::Api: {
    ir::ApiNode Call = N;
    return W.Shared.CallApi(*this, {Call, Call.row(), N.Name, Call.statement()},
                            S);
  }
  default:
    for (const Node &Kid : N.Kids)
      evaluate(Kid, S);
  }
}

void Interpreter::run(const Node &N, States &Paths) {
  if (!spend(Paths.size()) || (Skims && Spent > SkimsUntil)) {
    Paths.clear();
    Current->Jumps.clear();
    return;
  }
  if (Paths.empty() && N.Kind != Op::Label && N.Kind != Op::Block)
    return;
  Now = W.tick();
  JustCreated.clear();
  auto Leave = [&](Exit To) {
    runDeferred(To.Deferred, Paths);
    if (To.Paths)
      unite(*To.Paths, std::exchange(Paths, {}));
    Paths.clear();
  };
  switch (N.Kind) {
  case Op::Block:
    return runBlock(N, Paths);
  case Op::If: {
    if (Diverged && Paths.size() > 2) {
      shrink(Paths, 1);
      Diverged = false;
    }
    ir::IfNode If = N;
    States Else;
    for (State &S : std::exchange(Paths, {}))
      split(If.condition(), std::move(S), Paths, Else);
    run(If.then(), Paths);
    run(If.otherwise(), Else);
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
    return Leave({&Current->Returned, 0});
  case Op::Stop:
    return Paths.clear();
  case Op::Goto:
    // A jump backwards is never picked up, so its path ends here.
    return Leave(exitTo(Current->Jumps[N.Name]));
  case Op::Label:
    if (auto Found = Current->Jumps.find(N.Name);
        Found != Current->Jumps.end()) {
      unite(Paths, std::move(Found->second));
      Current->Jumps.erase(Found);
    }
    return;
  case Op::Defer:
    return Current->Deferred.push_back(&ir::DeferNode(N).statement());
  case Op::Call:
    return runCall(N, Paths);
  case Op::Launch:
    return runLaunch(N, Paths);
  default:
    if (InLoop && N.Kind == Op::Api &&
        ir::ApiNode(N).row().Does != api::Action::Touch)
      ++InLoop->Operations;
    if (Record && ir::AssignNode::matches(N))
      W.Assignments.insert(&N);
    for (State &S : Paths)
      runOnEach(N, S);
  }
}

} // namespace cudatidy::engine
