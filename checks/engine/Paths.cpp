// How paths part at a condition.
#include "engine/Interpreter.h"

namespace cudatidy::engine {

using ir::Op;

static bool isComparison(const Symbol *S) {
  return S && S->Kind == Symbol::Opaque &&
         (S->Operator == '<' || S->Operator == '=');
}

Polynomial Interpreter::truth(const Value &V, const Node &N) {
  if (V.Kind == Value::Code)
    return 1;
  Polynomial Shape;
  if (V.Kind == Value::Address) {
    if (!V.MaybeNull)
      return 1;
    const Symbol *&Location = W[V.Object].Location;
    if (!Location)
      Location = W.Symbols.fresh(Symbol::Input);
    Shape = Polynomial(Location);
  } else {
    Shape = number(V, N).Shape;
  }
  if (std::optional<int64_t> Known = integerOf(Shape))
    return *Known != 0;
  if (isComparison(Shape.asSymbol()) || isComparison((1 - Shape).asSymbol()))
    return Shape;
  if (provablyExceeds(Shape, 0))
    return 1;
  return 1 - Polynomial(W.Symbols.opaque('=', Shape, 0));
}

static std::optional<bool> recall(const Symbol *Test, const Guard *G) {
  std::optional<int64_t> Right = integerOf(Test->Right);
  std::optional<int64_t> Left = integerOf(Test->Left);
  for (unsigned Steps = limits::GuardsSearched; G && Steps;
       G = G->Older.get(), --Steps) {
    if (G->Test == Test)
      return G->Holds;
    // What equals one constant can be compared with any other.
    std::optional<int64_t> Equal = G->Holds && G->Test->Operator == '='
                                       ? integerOf(G->Test->Right)
                                       : std::nullopt;
    if (Equal && Right && sameValue(G->Test->Left, Test->Left))
      return Test->Operator == '=' ? *Equal == *Right : *Equal < *Right;
    if (Equal && Left && sameValue(G->Test->Left, Test->Right))
      return Test->Operator == '=' ? *Equal == *Left : *Left < *Equal;
  }
  return std::nullopt;
}

void Interpreter::split(const Value &Truth, const Size *Left, const Size *Right,
                        State S, States &Yes, States &No) {
  const Polynomial &Shape = Truth.Number.Shape;
  if (std::optional<int64_t> Known = Shape.asInteger())
    return (*Known ? Yes : No).push_back(std::move(S));
  bool Positive = Shape.asSymbol();
  const Symbol *Test = Positive ? Shape.asSymbol() : (1 - Shape).asSymbol();
  if (!isComparison(Test)) {
    Yes.push_back(S);
    return No.push_back(std::move(S));
  }
  if (std::optional<bool> Known = recall(Test, S.Guards.get()))
    return (*Known == Positive ? Yes : No).push_back(std::move(S));
  std::shared_ptr<const Guard> Older =
      S.Guards && S.Guards->Count < limits::GuardsKept ? S.Guards : nullptr;
  for (bool Holds : {true, false}) {
    S.Guards = std::make_shared<Guard>(
        Guard{Test, Holds, Left ? *Left : Size(Test->Left),
              Right ? *Right : Size(Test->Right), Older,
              Older ? Older->Count + 1 : 1});
    (Holds == Positive ? Yes : No).push_back(S);
  }
}

void Interpreter::split(const Node &Condition, State S, States &Yes,
                        States &No) {
  if (Condition.Kind == Op::Not)
    return split(ir::UnaryNode(Condition).operand(), std::move(S), No, Yes);
  if (Condition.Kind == Op::And || Condition.Kind == Op::Or) {
    bool IsAnd = Condition.Kind == Op::And;
    States Undecided;
    States Decided;
    States Passed;
    split(ir::BinaryNode(Condition).left(), std::move(S),
          IsAnd ? Undecided : Decided, IsAnd ? Decided : Undecided);
    for (State &Next : Undecided)
      split(ir::BinaryNode(Condition).right(), std::move(Next),
            IsAnd ? Passed : Decided, IsAnd ? Decided : Passed);
    unite(IsAnd ? No : Yes, std::move(Decided));
    return unite(IsAnd ? Yes : No, std::move(Passed));
  }
  if (Condition.Kind == Op::Binary && Condition.Value == '<') {
    Value Left = evaluate(ir::BinaryNode(Condition).left(), S);
    Value Right = evaluate(ir::BinaryNode(Condition).right(), S);
    Value Less = evaluateBinary(Condition, Left, Right, S);
    bool Known = Left.Number.isKnown() && Right.Number.isKnown();
    return split(Less, Known ? &Left.Number : nullptr,
                 Known ? &Right.Number : nullptr, std::move(S), Yes, No);
  }
  Value Truth = Value::integer(truth(evaluate(Condition, S), Condition));
  split(Truth, nullptr, nullptr, std::move(S), Yes, No);
}

} // namespace cudatidy::engine
