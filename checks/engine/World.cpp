#include "engine/World.h"
#include "engine/Analysis.h"
#include "engine/Recollection.h"
#include "llvm/ADT/Twine.h"

namespace cudatidy::engine {

Element elementOf(const ir::Type *T) {
  while (T && T->Kind == ir::Type::Array)
    T = T->Element;
  if (!T)
    return {};
  return {T->Size,
          T->Kind == ir::Type::Pointer     ? Element::Pointer
          : T->Kind == ir::Type::Container ? Element::Container
                                           : Element::Data,
          T->Name, T->IsFloating, T};
}

std::optional<ir::Field> findField(const ir::Type &Record,
                                   llvm::StringRef Path) {
  auto [First, Rest] = Path.split('.');
  for (const ir::Field &F : Record.Fields) {
    if (!F.Name.empty() && F.Name != First)
      continue;
    if (!F.Name.empty() && Rest.empty())
      return F;
    if (auto Inner = findField(*F.Of, F.Name.empty() ? Path : Rest)) {
      Inner->Offset += F.Offset;
      return Inner;
    }
  }
  return std::nullopt;
}

llvm::SmallVector<FieldStep, 4> fieldsAt(const ir::Type *T, int64_t Offset) {
  llvm::SmallVector<FieldStep, 4> Steps;
  int64_t Base = 0;
  while (T && T->isAggregate()) {
    if (T->Kind == ir::Type::Array) {
      T = T->Element;
      if (T->Size)
        Base += (Offset - Base) / T->Size * T->Size;
      continue;
    }
    // An empty base shares its offset with the field after it.
    auto Fields = llvm::reverse(T->Fields);
    auto Found = llvm::find_if(Fields, [&](const ir::Field &F) {
      return Base + F.Offset <= Offset &&
             Offset < Base + F.Offset + std::max(F.Of->Size, 1U);
    });
    if (Found == Fields.end())
      break;
    Steps.push_back({T, &*Found, Base});
    Base += Found->Offset;
    T = Found->Of;
  }
  return Steps;
}

World::World(Analysis &Shared, bool Learning)
    : Shared(Shared), Code(Shared.Code), Learning(Learning), Objects(1),
      Recalled(std::make_unique<Recollection>(*this)) {}

World::~World() = default;

ObjectId World::create(Object::KindType Kind, const ir::Type *Of,
                       llvm::StringRef Name, Site At) {
  Object &New = Objects.emplace_back();
  New.Kind = Kind;
  // These were there before anything ran, whoever names them first.
  bool IsOld = Kind == Object::Global || Kind == Object::Foreign;
  New.Birth = IsOld ? Objects.size() : tick();
  New.Source.Kind = IsOld ? Provenance::Unknown : Provenance::Made;
  New.Source.Since = Kind == Object::Global ? 0 : Ticks;
  New.Of = Of;
  New.Name = Name;
  New.At = At;
  return Objects.size() - 1;
}

ObjectId World::global(const ir::Variable &G) {
  ObjectId &Id = Globals[&G];
  if (!Id) {
    Id = create(Object::Global, G.Of, G.Name, G.At);
    Objects[Id].Variable = &G;
    // Another file may define it for the device, or another function pin it.
    bool MayHaveMoved =
        G.Space == api::Space::Host && (!G.Defined || Code.registersMemory());
    Objects[Id].Space = MayHaveMoved ? api::Space::Unknown : G.Space;
    GlobalOrder.push_back(Id);
  }
  return Id;
}

ObjectId World::element(ObjectId Id, unsigned Generation,
                        const Polynomial &Focus) {
  ObjectId &Found = Elements[{Id, Generation, Focus}];
  if (!Found) {
    Found = create(Object::Foreign, Objects[Id].Of, Objects[Id].Name, {});
    Objects[Found].Source.Since = ~0U;
  }
  return Found;
}

Polynomial World::sizeOf(const ir::Type *Of) {
  if (!Of || (!Of->Size && (Of->isAggregate() || Of->Name == "void")))
    return Polynomial::invalid();
  if (!Of->Size)
    return Polynomial(Symbols.sizeOfDependent(Of->Name));
  if (Of->Kind == ir::Type::Array && Of->Element->Size)
    return sizeOf(Of->Element) * (Of->Size / Of->Element->Size);
  return Polynomial(Symbols.sizeOf(Of->Size));
}

std::shared_ptr<Buffer> World::buffer(ObjectId Id) {
  Object &O = Objects[Id];
  if (O.Memory)
    return O.Memory;
  O.Memory = std::make_shared<Buffer>();
  Buffer &B = *O.Memory;
  B.Birth = O.Birth;
  B.Source = O.Source;
  B.Name = O.Name.str();
  B.At = O.At;
  B.Space = O.Space;
  B.Holds = elementOf(O.Of);
  if (O.Kind == Object::Local || O.Kind == Object::Global) {
    B.Kind = Buffer::Variable;
    B.IsGlobal = O.Kind == Object::Global;
    if (O.Of && O.Of->Size)
      B.Bytes = sizeOf(O.Of);
    const ir::Type *Row = O.Of;
    while (Row && Row->Kind == ir::Type::Array &&
           Row->Element->Kind == ir::Type::Array)
      Row = Row->Element;
    if (Row != O.Of && Row->Size)
      B.Width = sizeOf(Row);
  } else if (api::isArrayHandle(B.Holds.Name)) {
    B.Kind = Buffer::Array;
    B.Holds = {};
  }
  return O.Memory;
}

void World::blur(const Value &V) {
  if (V.Kind == Value::Address)
    buffer(V.Object)->IsOneOfSeveral = true;
}

bool World::takeAsOne(ObjectId A, ObjectId B) {
  const Buffer &X = *buffer(A);
  const Buffer &Y = *buffer(B);
  auto Same = [](const Size &P, const Size &Q) {
    return (!P.isKnown() && !Q.isKnown()) || P.Shape == Q.Shape;
  };
  // The contents of variables and foreign objects are tracked, and differ.
  bool AreAlike = Objects[A].Kind == Object::Heap &&
                  Objects[B].Kind == Object::Heap &&
                  (!Objects[A].Of || Objects[A].Of->Key.empty()) &&
                  X.Kind == Y.Kind && X.Kind != Buffer::Foreign &&
                  X.Space == Y.Space && X.Holds.Bytes == Y.Holds.Bytes &&
                  Same(X.Bytes, Y.Bytes) && Same(X.Width, Y.Width) &&
                  Same(X.Rows, Y.Rows) && Same(X.Slices, Y.Slices);
  if (AreAlike && A != B)
    buffer(A)->IsOneOfSeveral = buffer(B)->IsOneOfSeveral = true;
  return AreAlike;
}

ObjectId World::either(ObjectId A, ObjectId B) {
  if (Objects[A].Kind != Object::Heap || Objects[B].Kind != Object::Heap ||
      buffer(A)->Birth != buffer(B)->Birth || buffer(A)->Kind != Buffer::Linear)
    return 0;
  ObjectId Id =
      create(Object::Heap, Objects[A].Of, Objects[A].Name, Objects[A].At);
  Objects[Id].IsEither = true;
  Objects[Id].Memory = std::make_shared<Buffer>(*buffer(A));
  return Id;
}

Contents World::initialContents(ObjectId Id) {
  Object::KindType Kind = Objects[Id].Kind;
  return Contents(
      Value::lazy(Id, 0, Kind == Object::Foreign || Kind == Object::Global));
}

Value World::input(const ir::Type *Of, llvm::StringRef Name, Site At,
                   api::Unit Declared) {
  Value V;
  if (Of->Kind == ir::Type::Pointer) {
    V = Value::address(create(Object::Foreign, Of->Element, Name, At),
                       Of->Element);
    V.MaybeNull = true;
    Objects[V.Object].Space = Of->Into;
  } else if (Of->Kind == ir::Type::Integer) {
    if (Declared == api::Unit::Unknown)
      Declared = Of->Declared;
    Symbol *S = Symbols.fresh(
        Declared == api::Unit::Pitch ? Symbol::Pitch : Symbol::Input, Name);
    S->IsBytes |= Declared == api::Unit::Bytes;
    S->IsElements = Declared == api::Unit::Elements;
    auto Origin = std::make_shared<Step>();
    Origin->Kind = Step::Given;
    Origin->At = At;
    Origin->Name = Name;
    Origin->Shape = Polynomial(S);
    V = Value::integer(Polynomial(S), std::move(Origin));
  }
  return V;
}

Value World::materialize(const Value &Range, int64_t Offset,
                         const ir::Type *Of) {
  Offset += Range.Shift;
  auto [Entry, IsNew] = Materialized.try_emplace(
      {Range.Object, Range.Generation, Offset, Of->Kind == ir::Type::Pointer});
  if (!IsNew)
    return Entry->second;

  const Object &O = Objects[Range.Object];
  auto Steps = fieldsAt(O.Of, Offset);
  const ir::Field *Field = Steps.empty() ? nullptr : Steps.back().Field;
  bool InContainer = Of->Kind == ir::Type::Pointer && Field &&
                     Steps.back().Record->Kind == ir::Type::Container;
  llvm::StringRef Name = O.Name;
  for (const FieldStep &Each : Steps)
    if (!Each.Field->Name.empty() && !Each.Field->Name.ends_with(")"))
      Name = Each.Field->Name;
  api::Unit Declared = Field        ? Field->Declared
                       : O.Variable ? O.Variable->Declared
                                    : api::Unit::Unknown;
  // This stands in while a fact that leads back to the field is worked out.
  Value V = Entry->second = input(Of, Name, {}, Declared);

  if (V.Kind == Value::Integer)
    V.Number.Shape.asSymbol()->IsMerged = Range.Generation;
  const ir::Type *Written = Field ? Field->Of : O.Of;
  if (V.Kind == Value::Address && Written &&
      Written->Into != api::Space::Unknown)
    Objects[V.Object].Space = Written->Into;
  if (Field && O.Kind == Object::Foreign && Offset < Unbounded)
    group(V, Range.Object, Steps.back().Base);
  if (InContainer)
    Objects[V.Object].Space = api::Space::Host;
  if (InContainer ||
      (V.Kind == Value::Address && Field && Field->Name == "data()" &&
       Steps.back().Record->IsExact)) {
    Buffer &B = *buffer(V.Object);
    B.Kind = Buffer::Linear;
    const std::vector<ir::Field> &Slots = Steps.back().Record->Fields;
    auto Held = [&](const ir::Field &Slot) {
      return materialize(Range, Steps.back().Base - Range.Shift + Slot.Offset,
                         Slot.Of)
          .Number.Shape;
    };
    // A tensor holds the size of its elements, after their number.
    bool HoldsScale = !Of->Element->Size && Slots.size() > 2 &&
                      Slots[2].Declared == api::Unit::Bytes;
    B.Bytes =
        Held(Slots[1]) * (HoldsScale ? Held(Slots[2]) : sizeOf(Of->Element));
  } else if (Range.Typical && !Learning) {
    if (std::optional<Value> Known = Recalled->recall(Range, Offset, Of, Name))
      V = Entry->second = *Known;
  } else if (Range.Generation == 0 && V.Kind == Value::Integer) {
    Homes[V.Number.Shape.asSymbol()] = {Range.Object, Offset, Of};
  }
  if (V.Kind == Value::Address) {
    Object &Found = Objects[V.Object];
    Found.Source = {Provenance::Read,
                    std::max(Range.Generation, O.Source.Since), Range.Object,
                    Offset, O.Kind == Object::Global};
    if (Found.Memory)
      Found.Memory->Source = Found.Source;
  }
  return V;
}

void World::group(const Value &V, ObjectId Holder, int64_t Offset) {
  unsigned Number =
      Groups.try_emplace({Holder, Offset}, Groups.size() + 1).first->second;
  if (V.Kind == Value::Address)
    buffer(V.Object)->GivenIn = Number;
  else if (const Symbol *Alone = V.Number.Shape.asSymbol())
    Alone->GivenIn = Number;
}

const Home *World::homeOf(const Symbol *S) const {
  auto Found = Homes.find(S);
  return Found == Homes.end() ? nullptr : &Found->second;
}

llvm::StringRef World::save(const llvm::Twine &Text) {
  return Strings.insert(Text.str()).first->first();
}

} // namespace cudatidy::engine
