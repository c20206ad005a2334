// How values and statements go on the record.
#include "engine/Interpreter.h"

namespace cudatidy::engine {

using ir::Op;

Pointer Interpreter::pointer(const Value &V, const State &S) {
  Pointer P;
  P.Offset.Path = V.Number.Path;
  if (V.Kind != Value::Address) {
    P.State = V.isZero()               ? Pointer::Null
              : V.Kind == Value::Unset ? Pointer::Unset
                                       : Pointer::MaybeNull;
    return P;
  }
  P.State = V.MaybeNull ? Pointer::MaybeNull : Pointer::Valid;
  if (const Symbol *Location = V.MaybeNull ? W[V.Object].Location : nullptr)
    for (const Guard *G = S.Guards.get(); G; G = G->Older.get())
      if (G->Test->Left.asSymbol() == Location) {
        P.State = G->Holds ? Pointer::Null : Pointer::Valid;
        break;
      }
  if (P.State == Pointer::Null)
    return P;
  P.Into = W.buffer(V.Object);
  P.Offset = V.Number;
  P.To = elementOf(V.Pointee);
  P.MemberBytes = V.MemberBytes;
  const Resource Seen = S.Held[V.Object];
  P.Space = Seen.Moved.value_or(P.Into->Space);
  P.Lives = Seen.Lives;
  return P;
}

void Interpreter::describe(Event &Done, const Site &At, const State &S) const {
  Done.At = At;
  Done.When = Now;
  Done.Past = S.Past;
  Done.During = Current->Run;
  Done.Guards = S.Guards;
  Done.In = Current->F;
  Done.OnDevice = Thread;
  Done.LastUnseen = LastUnseen;
}

void Interpreter::noteLocated(const Value &Variable) {
  if (Record && Variable.Kind == Value::Address)
    Record->Located.insert(W.buffer(Variable.Object).get());
}

void Interpreter::recordSharedSize(const Launch &Queued, const Value &Bytes,
                                   State S) {
  if (Bytes.Kind != Value::Integer || Bytes.isZero())
    return;
  Transfer Sized(Queued);
  Sized.Call = api::findFunction("[[bytes]]", 2);
  Sized.Name = Queued.Kernel;
  Sized.Does = api::Action::Bind;
  Sized.Dst.Linear = pointer(DynamicShared, S);
  Sized.Width = Bytes.Number;
  record(std::move(Sized), S);
}

void Interpreter::recordAccess(const Node &Address, const Value &Where,
                               const ir::Type *Of, State &S) {
  if (!Record || Where.Kind != Value::Address || Address.Kind == Op::Local ||
      Where.Number.Shape.asInteger() || !Of->Size)
    return;
  Site At = Address.At;
  for (const Step *Back = Where.Number.Path.get(); Back && !At;
       Back = Back->From.get())
    At = Back->At;
  if (!At)
    return;
  auto Done = begin<Access>(At, S);
  Done.Where = pointer(Where, S);
  Done.Where.To = elementOf(Of);
  Done.Aligned = Of->Size > 1 && Of->Key.empty() &&
                 (!Of->isAggregate() ||
                  (!Of->Fields.empty() && Of->Fields[0].Of->Size > 1));
  record(std::move(Done), S);
}

void Interpreter::recordScopeEnd(ObjectId Id, State &S) {
  recordEndOfData(Id, S);
  if (!Record || Thread || !W[Id].Memory ||
      (!S.Memory.find(Id) && !W[Id].IsLent))
    return;
  auto End = begin<ScopeEnd>(W[Id].At, S);
  End.Memory = W[Id].Memory;
  record(std::move(End), S);
}

} // namespace cudatidy::engine
