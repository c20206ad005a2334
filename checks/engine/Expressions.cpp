// The values of expressions, and the steps of their routes.
#include "engine/Arithmetic.h"
#include "engine/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudatidy::engine {

using ir::Op;

void Interpreter::use(const Route &Path) {
  if (Record && Path)
    ++Path->Uses;
}

Route Interpreter::step(Step::KindType Kind, const Site &At,
                        llvm::StringRef Name, const Polynomial &Shape,
                        Route From, Route Other, const ir::Type *Of,
                        ObjectId Source) {
  use(From);
  use(Other);
  // A struct copy makes a step for each field, and counts itself once.
  if (Record && At.Editable && Kind != Step::Copied)
    W.countEvaluation(At);
  auto New = std::make_shared<Step>();
  for (Route *Earlier : {&From, &Other}) {
    if (*Earlier && (*Earlier)->Depth >= limits::RouteSteps)
      while ((*Earlier)->From && (*Earlier)->Depth > limits::RouteSteps / 2)
        *Earlier = Route((*Earlier)->From);
    if (*Earlier)
      New->Depth = std::max(New->Depth, (*Earlier)->Depth + 1);
  }
  New->Kind = Kind;
  New->At = At;
  New->At.Editable &= bool(Record);
  New->Name = Name;
  New->Shape = Shape;
  New->From = std::move(From);
  New->Other = std::move(Other);
  New->In = Current->F;
  New->During = Current->Run;
  New->Of = Of;
  New->Source = Source;
  return New;
}

Value Interpreter::after(Value V, Step::KindType Kind, const Site &At,
                         llvm::StringRef Name, const ir::Type *Of,
                         ObjectId Source) {
  // No note ever follows `this` or another pointer to a struct of the user's.
  if (V.Kind == Value::Address
          ? V.Pointee && !V.Pointee->Key.empty() && V.Number.Shape.isZero()
          : V.Kind != Value::Integer)
    return V;
  Site Where = At;
  Where.Editable &= Kind == Step::Read || Kind == Step::Copied;
  V.Number.Path = step(Kind, Where, Name, V.Number.Shape,
                       std::move(V.Number.Path), nullptr, Of, Source);
  return V;
}

void Interpreter::noteHolder(const Value &V, const Value &Where,
                             int64_t Offset) {
  std::optional<int64_t> Start = Where.Number.integer();
  // Nothing else refers to the step yet.
  if (Record && Start && V.Number.Path && V.Number.Path.use_count() == 1) {
    auto &Last = const_cast<Step &>(*V.Number.Path);
    Last.Holder = W[Where.Object].LocalVariable;
    Last.HeldAt = *Start + Offset;
  }
}

Polynomial Interpreter::fresh(const Node &N) {
  auto &[When, Unknown] = Unknowns[&N];
  if (When != Now || !Unknown) {
    Symbol *New = W.Symbols.fresh(Symbol::Input);
    New->Varies = LoopDepth || Thread;
    When = Now;
    Unknown = New;
  }
  return Polynomial(Unknown);
}

/// An expression has no effects, so `a[i]` is one value in all of a statement.
Polynomial Interpreter::unknownAt(const Value &Where, const Node &Load) {
  if (std::exchange(UnknownsReadAt, Now) != Now)
    UnknownsRead.clear();
  for (const auto &[Place, Held] : UnknownsRead)
    if (Place.Object == Where.Object && Place.Pointee == Where.Pointee &&
        Place.Number.Shape == Where.Number.Shape)
      return Held;
  return UnknownsRead.emplace_back(Where, fresh(Load)).second;
}

Size Interpreter::number(const Value &V, const Node &N) {
  return V.Kind == Value::Integer ? V.Number : Size(fresh(N));
}

Polynomial Interpreter::named(const Polynomial &Shape, llvm::StringRef Name,
                              const Site &At) {
  std::optional<int64_t> Literal = Shape.asInteger();
  if (!Literal || *Literal <= 1)
    return Shape;
  return Polynomial(W.Symbols.constant(*Literal, Name, At));
}

Value Interpreter::coordinate(const Node &N) {
  if (!Thread)
    return {};
  static const char *const Names[] = {"threadIdx.", "blockIdx.", "blockDim.",
                                      "gridDim."};
  auto Get = [&](int64_t Which) -> Size & {
    Size &Known = (*Thread)[Which];
    if (!Known.isKnown() && Which >= 6)
      Known = Polynomial(W.Symbols.fresh(
          Symbol::Input, Names[Which / 3] + std::string(1, "xyz"[Which % 3])));
    return Known;
  };
  Size &Known = Get(N.Value);
  if (!Known.isKnown()) {
    const Size &Bound = Get(N.Value + 6);
    Known = Bound.is(1)
                ? Polynomial()
                : Polynomial(W.Symbols.freshIndex(
                      Names[N.Value / 3] + std::string(1, "xyz"[N.Value % 3]),
                      Bound.Shape));
  }
  Site At = N.At;
  At.Editable &= N.Value < 6;
  return after(Value::integer(Known.Shape, Known.Path), Step::Read, At);
}

Value Interpreter::advance(const Node &N, Value Base, const Value &Count,
                           const ir::Type *Of, State &S) {
  if (Base.Kind != Value::Address)
    return {};
  Size By = number(Count, N);
  if (Of)
    Base.Pointee = Of;
  if (By.Shape.isZero())
    return Base;
  if (Record && !By.Shape.asInteger() && N.At) {
    auto Done = begin<Advance>(N.At, S);
    Done.Base = pointer(Base, S);
    Done.Base.To = Of ? Element{Of->Size, elementOf(Of).Kind, Of->Name}
                      : Element{1, Element::Data, "char"};
    Done.Count = By;
    Done.BaseAt = N.Kids.empty() ? Site() : N.Kids[0].At;
    record(std::move(Done), S);
  }
  Polynomial Scale = !Of || Of->Size == 1 ? Polynomial(1) : W.sizeOf(Of);
  Polynomial Offset = Base.Number.Shape + By.Shape * Scale;
  if (!Offset.isValid())
    Offset = fresh(N);
  Site At = N.At;
  At.Editable = false;
  Base.Number = {Offset, step(Step::Computed, At, {}, Offset,
                              std::move(Base.Number.Path), std::move(By.Path))};
  Base.MemberBytes = 0;
  Base.MaybeNull = false;
  return Base;
}

Value Interpreter::evaluateBinary(const Node &N, const Value &Left,
                                  const Value &Right, State &S) {
  char Operator = N.Value;
  bool Compares = Operator == '<' || Operator == '=';
  bool LeftPoints = Left.Kind == Value::Address || Left.Kind == Value::Code;
  bool RightPoints = Right.Kind == Value::Address || Right.Kind == Value::Code;
  for (const Value *Each : {&Left, &Right})
    if (Record && Each->Kind == Value::Address &&
        llvm::StringRef("&|^%").contains(Operator))
      Record->AlignmentTested.insert(W.buffer(Each->Object).get());
  if (LeftPoints != RightPoints) {
    const Value &Pointer = LeftPoints ? Left : Right;
    const Value &Other = LeftPoints ? Right : Left;
    // A CUdeviceptr is an integer, so adding to it moves it by bytes.
    if (Operator == '+')
      return advance(N, Pointer, Other, nullptr, S);
    if (Operator == '=' && Other.isZero())
      return Value::integer(1 - truth(Pointer, N));
    return Value::integer(fresh(N));
  }
  if (LeftPoints && (Left.Kind == Value::Code || Left.Object != Right.Object ||
                     !(Compares || Operator == '-')))
    return Value::integer(fresh(N));

  Size A =
      LeftPoints ? Left.Number : number(Left, N.Kids.empty() ? N : N.Kids[0]);
  Size B =
      LeftPoints ? Right.Number : number(Right, N.Kids.empty() ? N : N.Kids[1]);
  Polynomial Result = Operator == '=' && B.Shape.isZero()
                          ? 1 - truth(Value::integer(A.Shape), N)
                          : apply(Operator, A.Shape, B.Shape, W.Symbols);
  if (!Result.isValid())
    return Value::integer(fresh(N));
  if (Compares)
    return Value::integer(Result);
  return Value::integer(
      Result,
      step(Step::Computed, N.At, Operator == '/' || Operator == 'r' ? "/" : "",
           Result, std::move(A.Path), std::move(B.Path), N.Of));
}

Value Interpreter::evaluateCast(ir::UnaryNode N, State &S) {
  Value V = evaluate(N.operand(), S);
  if (N->Of->Kind == ir::Type::Integer) {
    std::optional<int64_t> Known = V.Number.integer();
    if (V.Kind != Value::Integer || (Known && N->Of->holds(*Known)))
      return V;
    // A constant that does not fit is not the size that the call gets.
    if (Known)
      V.Number.Shape = fresh(N);
    return after(std::move(V), Step::Narrowed, N->At, {}, N->Of);
  }
  const ir::Type *To = N->Of->Element;
  if (V.Kind == Value::Unknown && N->Of->Kind == ir::Type::Pointer)
    return W.input(N->Of, N->At.text(), {}, api::Unit::Unknown);
  // void * and void ** only hide the type that matters.
  const ir::Type *Inner =
      To && To->Kind == ir::Type::Pointer ? To->Element : To;
  if (V.Kind == Value::Address && Inner &&
      (Inner->Name != "void" || !V.Pointee))
    V.Pointee = To;
  if (V.Kind == Value::Address && !V.Number.Path && N->At)
    return after(std::move(V), Step::Read, N->At);
  return V;
}

Value Interpreter::evaluateAgain(const Node &N, State &S) {
  llvm::SaveAndRestore Quiet(Record, static_cast<Trace *>(nullptr));
  return evaluate(N, S);
}

Value Interpreter::evaluate(const Node &N, State &S) {
  spend(1);
  auto Variable = [&](ObjectId Id) {
    Value Address = Value::address(Id, W[Id].Of);
    Address.MemberBytes = W[Id].Of->Size;
    return Address;
  };
  switch (N.Kind) {
  case Op::Integer:
    return N.At ? after(Value::integer(N.Value), Step::Read, N.At)
                : Value::integer(N.Value);
  case Op::Named: {
    ir::NamedNode Constant = N;
    Value V = evaluate(Constant.value(), S);
    if (V.Kind != Value::Integer)
      return V;
    V.Number.Shape = named(V.Number.Shape, N.Name, Constant.definedAt());
    V = after(std::move(V), Step::Stored, Constant.definedAt(), N.Name);
    return after(std::move(V), Step::Read, N.At);
  }
  case Op::SizeOf: {
    Polynomial Bytes = W.sizeOf(N.Of);
    return Value::integer(Bytes, step(Step::SizeOf, N.At, N.Of->Name, Bytes,
                                      nullptr, nullptr, N.Of));
  }
  case Op::Local:
    return Variable(local(N.Value));
  case Op::Global: {
    Value Address = Variable(W.global(W.Code.global(N.Value, *Current->In)));
    if (Thread && Address.Pointee->Kind == ir::Type::Array &&
        !Address.Pointee->Size && W[Address.Object].Space == api::Space::Device)
      DynamicShared = Address;
    return Address;
  }
  case Op::Function: {
    Value V;
    V.Function = W.Code.function(N.Name, *Current->In);
    if (!V.Function)
      V.Row = api::findFunction(N.Name, ~0U);
    V.Kind = Value::Code;
    return V;
  }
  case Op::Launched:
    return coordinate(N);
  case Op::Load: {
    const Node &Address = ir::UnaryNode(N).operand();
    Value Where = evaluate(Address, S);
    recordAccess(Address, Where, N.Of, S);
    recordUse(N.At ? N.At : Address.At, Where, Size(N.Of->Size),
              /*Writes=*/false, S);
    if (!N.Of->isScalar())
      return {};
    Value V = load(S, Where, N.Of);
    if (V.Kind == Value::Unknown && N.Of->Kind == ir::Type::Pointer)
      V = W.input(N.Of, N.At.text(), {}, api::Unit::Unknown);
    else if (V.Kind == Value::Unknown && Where.Kind == Value::Address &&
             Where.Number.isKnown() && !Thread)
      V = Value::integer(unknownAt(Where, N));
    return N.At ? after(std::move(V), Step::Read, N.At, {}, N.Of, Where.Object)
                : V;
  }
  case Op::Member: {
    Value V = evaluate(ir::MemberNode(N).object(), S);
    if (V.Kind != Value::Address)
      return {};
    const ir::Field &Field = ir::MemberNode(N).field();
    // Memory that came as void * takes the type that it is first used as.
    if (const ir::Type *&Of = W[V.Object].Of;
        !Of || (!Of->Size && !Of->isAggregate()))
      Of = N.Of;
    V.Number.Shape = V.Number.Shape + Field.Offset;
    V.Pointee = Field.Of;
    V.MemberBytes = Field.Of->Size;
    V.MaybeNull = false;
    return V.Number.isKnown() ? V : Value();
  }
  case Op::Index: {
    Value Base = evaluate(ir::IndexNode(N).base(), S);
    return advance(N, std::move(Base), evaluate(ir::IndexNode(N).count(), S),
                   N.Of, S);
  }
  case Op::Cast:
    return evaluateCast(N, S);
  case Op::Binary: {
    Value Left = evaluate(ir::BinaryNode(N).left(), S);
    return evaluateBinary(N, Left, evaluate(ir::BinaryNode(N).right(), S), S);
  }
  case Op::Not:
    return Value::integer(1 -
                          truth(evaluate(ir::UnaryNode(N).operand(), S), N));
  default:
    for (const Node &Kid : N.Kids)
      evaluate(Kid, S);
    return {};
  }
}

} // namespace cudatidy::engine
