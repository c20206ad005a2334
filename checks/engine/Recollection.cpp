#include "engine/Recollection.h"
#include "engine/Analysis.h"

namespace cudatidy::engine {

Polynomial Recollection::rename(const Polynomial &Shape, const Anchors &Kept,
                                Instance &To) {
  return Shape.substitute([&](const Symbol &S) {
    if (const Symbol *Twin = W.Symbols.twinOf(S))
      return Polynomial(Twin);
    if (auto Found = To.Symbols.find(&S); Found != To.Symbols.end())
      return Found->second;
    Polynomial New = Polynomial::invalid();
    if (auto At = Kept.find(&S);
        At != Kept.end() && At->second.Of->isScalar()) {
      Anchor From = At->second;
      Value Range = To.Range;
      Range.Shift = 0;
      New = (From.Global
                 ? W.materialize(Value::lazy(W.global(*From.Global), 0, true),
                                 From.Offset, From.Of)
                 : W.materialize(Range, To.Base + From.Offset, From.Of))
                .Number.Shape;
    } else if (S.Left.isValid() && S.Kind != Symbol::Index) {
      Polynomial Left = rename(S.Left, Kept, To);
      Polynomial Right = rename(S.Right, Kept, To);
      New = Polynomial(S.Kind == Symbol::Pitch   ? W.Symbols.pitchFor(Left)
                       : S.Kind == Symbol::Named ? W.Symbols.sum(Left)
                       : S.Kind == Symbol::Quotient
                           ? W.Symbols.quotient(Left, Right)
                           : W.Symbols.opaque(S.Operator, Left, Right));
    }
    if (!New.isValid())
      New = Polynomial(W.Symbols.fresh(
          S.Kind == Symbol::Pitch ? S.Kind : Symbol::Input, S.Name));
    return To.Symbols[&S] = New;
  });
}

Route Recollection::adopt(const Route &Foreign) {
  if (!Foreign)
    return nullptr;
  if (Route Known = Adopted.lookup(Foreign.get()))
    return Known;
  auto New = std::make_shared<Step>(*Foreign);
  New->During = nullptr;
  New->Source = 0;
  New->Holder = nullptr;
  New->Shape = Foreign->Shape.substitute([&](const Symbol &S) {
    const Symbol *&Mine = OnRoutes[&S];
    if (!Mine && !(Mine = W.Symbols.twinOf(S))) {
      Symbol *Like = W.Symbols.fresh(Symbol::Input, S.Name);
      Like->IsBytes = S.IsBytes;
      Like->HoldsPitch = S.HoldsPitch;
      Mine = Like;
    }
    return Polynomial(Mine);
  });
  New->From = adopt(Foreign->From);
  New->Other = adopt(Foreign->Other);
  return Adopted[Foreign.get()] = std::move(New);
}

ObjectId Recollection::renameBuffer(const Observation &Fact, Instance &To,
                                    bool Trusted) {
  const Object &Theirs = (*Fact.In)[Fact.Holds.Object];
  if (ObjectId Known = To.Buffers.lookup(Theirs.Memory.get()))
    return Known;
  auto Copy = std::make_shared<Buffer>(*Theirs.Memory);
  ObjectId New = W.create(Object::Foreign, Theirs.Of, Theirs.Name, Theirs.At);
  Copy->Birth = W[New].Birth;
  for (Size *S :
       {&Copy->Bytes, &Copy->Width, &Copy->Rows, &Copy->Slices, &Copy->Pitch})
    *S = {rename(S->Shape, *Fact.Kept, To), adopt(S->Path)};
  // Anyone may fill a plain struct, say with host memory of the same shape.
  if (!Trusted && Copy->Kind != Buffer::Array) {
    Copy->Kind = Buffer::Foreign;
    Copy->Space = api::Space::Unknown;
  }
  // Any function may have pinned it since.
  if (Copy->Space == api::Space::Host && W.Code.registersMemory())
    Copy->Space = api::Space::Unknown;
  W[New].Memory = std::move(Copy);
  return To.Buffers[Theirs.Memory.get()] = New;
}

std::optional<Value> Recollection::recall(const Value &Range, int64_t Offset,
                                          const ir::Type *Of,
                                          llvm::StringRef Name) {
  const Object &Holder = W[Range.Object];
  Agreement Agreed;
  int64_t Base = 0;
  bool Trusted = true, Presumed = false;
  if (Holder.Variable)
    Agreed = W.Shared.Fields.about(*Holder.Variable, Offset);
  else
    for (const FieldStep &Each : fieldsAt(Holder.Of, Offset)) {
      if (Each.Record->Key.empty() || Agreed.IsWritten ||
          !(Holder.IsThis || W.Code.meetsCuda(*Each.Record)))
        continue;
      Base = Each.Base;
      Trusted = Each.Field->Private || (Holder.IsThis && !Base);
      Agreed = W.Shared.Fields.about(Each, Offset);
      Presumed =
          !Trusted && Agreed.IsUnanimous && W.Code.seesAllUsers(*Each.Record);
    }
  const Observation *Fact = Agreed.On;
  if (!Fact)
    return std::nullopt;
  if (Fact->Holds.Kind == Value::Code)
    return Fact->Holds;

  Value V = Fact->Holds;
  if (V.isZero())
    V = Value::integer(0, V.Number.Path);
  else if ((V.Kind == Value::Address) != (Of->Kind == ir::Type::Pointer))
    return std::nullopt;
  // Globals make up one object, so that a pointer and its pitch stay related.
  bool IsGlobal = Holder.Variable;
  Instance &To = Instances[{IsGlobal ? 0 : Range.Object,
                            IsGlobal ? 0 : Range.Generation, Base}];
  To.Range = Range;
  To.Base = Base;
  V.Number.Shape = rename(V.Number.Shape, *Fact->Kept, To);
  if (!V.Number.isKnown())
    return std::nullopt;
  if (V.Kind == Value::Address) {
    V.Object = renameBuffer(*Fact, To, Trusted || Presumed);
    W[V.Object].Memory->IsPresumed = Presumed;
    V.MaybeNull = true;
  }
  auto Recalled = std::make_shared<Step>();
  Recalled->Kind = Step::Remembered;
  Recalled->Name = Name;
  Recalled->Shape = V.Number.Shape;
  Recalled->From = adopt(V.Number.Path);
  V.Number.Path = std::move(Recalled);
  return V;
}

} // namespace cudatidy::engine
