// Variables, arrays and the designators that name their parts.
#include "frontend/fortran/Builder.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudatidy::fortran {

using api::Space;
using llvm::StringRef;

Node Builder::temporary(const ir::Type *Of, StringRef Name, Site At) {
  ir::Variable &Var = F.Locals.emplace_back();
  Var.Name = Names.M.save(Name);
  Var.Of = Of;
  Var.At = At;
  return with(make(Op::Local, Of, {}), F.Locals.size() - 1);
}

/// A dummy that cannot change is taken by value, so its route has a note.
bool Builder::isReference(Entity &E) {
  if (!E.IsDummy)
    return false;
  if (E.hasDescriptor())
    return E.IsDeferred || E.IsAssumedShape;
  return !(E.IsValue || E.IsReadOnly) || !Names.typeOf(E).Of->isScalar();
}

const ir::Type *Builder::slotType(Entity &E) {
  const ir::Type *Of = Names.storageOf(E);
  return isReference(E) ? Names.pointerTo(Of) : Of;
}

Node Builder::slot(Entity &E) {
  if (auto Found = Slots.find(&E); Found != Slots.end())
    return Found->second;
  bool InModule = E.In->Kind == Scope::Module;
  bool OnDevice = E.Space != Space::Unknown && !E.hasDescriptor() && !E.IsDummy;
  if (!InModule && !E.IsCaptured && !OnDevice && E.SharedKey.empty()) {
    // A fix may name an array, so one that only a block sees stays nameless.
    bool Hidden = E.In->Kind == Scope::Block && E.hasDescriptor();
    return Slots[&E] = temporary(slotType(E), Hidden ? "" : E.spelling(), E.At);
  }
  if (E.SharedKey.empty() && !E.Global)
    E.Global = Names.M.Globals.size();
  unsigned Number =
      E.Global ? *E.Global
               : File.Globals.try_emplace(E.SharedKey, Names.M.Globals.size())
                     .first->second;
  if (Number == Names.M.Globals.size()) {
    ir::Variable &G = Names.M.Globals.emplace_back();
    G.Name = Names.M.save(E.spelling());
    G.Of = slotType(E);
    G.At = E.At;
    G.Key = Names.M.save(Names.M.Path + "@" + std::to_string(Number));
    G.Space = OnDevice ? E.Space : Space::Unknown;
    G.Private = !InModule && (E.SharedKey.empty() || E.IsSaved);
    G.Defined = true;
  }
  return Slots[&E] = with(make(Op::Global, slotType(E), {}), Number);
}

Node Builder::load(Node Address, const ir::Type *Of, Site At) {
  return make(Op::Load, Of, At, std::move(Address));
}

void Builder::store(Node Address, Node Value, const ir::Type *Of, Site At,
                    StringRef Name) {
  emit(with(make(Op::Store, Of, At, std::move(Address), std::move(Value)),
            !Name.empty(), Names.M.save(Name)));
}

void Builder::forget(Node Address) {
  emit(make(Op::Forget, nullptr, {}, std::move(Address)));
}

Node Builder::field(const Object &Array, size_t Number) {
  return with(make(Op::Member,
                   Names.descriptor(Array.Type.Of, Array.Axes.size()), {},
                   *Array.Descriptor),
              Number);
}

Node Builder::extentOf(const Syntax &Lower, const Syntax &Upper) {
  if (!Upper)
    return {};
  if (!Lower || Names.fold(Lower, *Current) == 1)
    return value(Upper);
  return binary('+', binary('-', value(Upper), value(Lower)), number(1));
}

Object Builder::objectAt(Node Address, Entity &E) {
  Object O;
  O.Is = &E;
  O.Type = Names.typeOf(E);
  O.Space = E.Space;
  O.IsTarget = E.IsTarget;
  O.Axes.resize(E.Shape.size());
  if (E.hasDescriptor()) {
    O.Descriptor = std::move(Address);
    O.Address = load(field(O, 0), Names.pointerTo(O.Type.Of));
  } else {
    O.Address = O.Axes.empty() ? std::move(Address)
                               : make(Op::Cast, Names.pointerTo(O.Type.Of), {},
                                      std::move(Address));
  }
  for (auto [Number, A] : llvm::enumerate(O.Axes)) {
    if (O.Descriptor) {
      A.Lower = load(field(O, 2 * Number + 1), Names.integer());
      A.Extent = load(field(O, 2 * Number + 2), Names.integer());
    } else if (Borrowed < limits::BorrowedConstants) {
      llvm::SaveAndRestore Theirs(Current, E.In);
      llvm::SaveAndRestore Deeper(Borrowed, Borrowed + 1);
      const Dimension &Declared = E.Shape[Number];
      A.Lower = *Declared.Lower ? value(*Declared.Lower) : number(1);
      A.Extent = extentOf(*Declared.Lower, *Declared.Upper);
    }
    A.Count = A.Extent;
  }
  return O;
}

Object Builder::subscript(Object Array, const Syntax &E) {
  if (Array.rank() != Array.Axes.size() || Array.rank() + 1 != E.Kids.size())
    return {};
  std::vector<Node> Starts;
  for (auto [A, Given] : llvm::zip(Array.Axes, llvm::drop_begin(E.Kids))) {
    if (!Given.is("SubscriptTriplet")) {
      A.Ranges = mayBeArray(Given);
      A.Count = A.Ranges ? Node() : number(1);
      Starts.push_back(binary('-', value(Given), A.Lower));
      continue;
    }
    Node First = Given[0] ? value(Given[0]) : A.Lower;
    Starts.push_back(binary('-', First, A.Lower));
    if (Given[2] && Names.fold(Given[2], *Current) != 1)
      A.Count = unknown(Given);
    else if (!Given[1])
      A.Count = binary('-', A.Extent, Starts.back());
    else if (Given[0] && Names.fold(Given[0], *Current) == 1)
      A.Count = value(Given[1]);
    else
      A.Count = binary('-', value(Given[1]), binary('-', First, number(1)));
  }
  Node Offset = std::move(Starts.back());
  for (size_t Number = Starts.size() - 1; Number--;)
    Offset = binary('+', std::move(Starts[Number]),
                    binary('*', Array.Axes[Number].Extent, std::move(Offset)));
  Array.Address = make(Op::Index, Array.Type.Of, uneditable(E.At),
                       std::move(Array.Address), std::move(Offset));
  Array.Descriptor.reset();
  return Array;
}

Object Builder::designate(const Syntax &E) {
  if (E.is("Name")) {
    Entity &Named = Names.variable(E, *Current);
    if (!Named.isData() || Named.IsConstant || Named.IsOpaque)
      return {};
    Node Address = slot(Named);
    if (isReference(Named))
      Address = load(std::move(Address), slotType(Named));
    return objectAt(std::move(Address), Named);
  }
  if (E.is("Apply")) {
    // A function must not be declared as a variable by the question.
    if (E[0].is("Name") && !Names.find(E[0].Text, *Current))
      return {};
    Object Array = designate(E[0]);
    return Array && Array.rank() ? subscript(std::move(Array), E) : Object();
  }
  if (!E.is("StructureComponent"))
    return {};
  Object Whole = designate(E[0]);
  if (!Whole || Whole.rank())
    return {};
  // The only component of a c_devptr is its c_ptr.
  if (Whole.Type.isAddress())
    return Whole;
  Entity *Part =
      Whole.Type.Parts ? Whole.Type.Parts->Names.lookup(E[1].Text) : nullptr;
  if (!Part || Part->IsOpaque)
    return {};
  Object O = objectAt(
      with(make(Op::Member, Whole.Type.Of, {}, std::move(Whole.Address)),
           Part->Field),
      *Part);
  O.PartOf = Whole.Type.Of;
  O.IsTarget |= Whole.IsTarget;
  if (O.Space == Space::Unknown)
    O.Space = Whole.Space;
  return O;
}

void Builder::setAxis(const Object &Array, size_t Number, Node Lower,
                      Node Extent) {
  store(field(Array, 2 * Number + 1), std::move(Lower), Names.integer());
  store(field(Array, 2 * Number + 2), std::move(Extent), Names.integer());
}

void Builder::createMemory(const Object &Array, Site At) {
  const Entity &E = *Array.Is;
  // A dummy with no attribute may be given pinned or managed memory.
  Space Where = Array.Space != Space::Unknown    ? Array.Space
                : E.IsDummy || File.MapsHostData ? Space::Unknown
                                                 : Space::Host;
  Node Element = make(Op::SizeOf, Array.Type.Of, {});
  bool EndsOpen = !E.IsDeferred && !E.IsAssumedShape && !*E.Shape.back().Upper;
  Node New = make(Op::New, Array.Type.Of, uneditable(At), field(Array, 0),
                  EndsOpen ? Node() : binary('*', count(Array), Element));
  if (size_t Rank = Array.Axes.size(); Rank > 1) {
    New.Kids.push_back(binary('*', Array.Axes[0].Extent, Element));
    New.Kids.push_back(EndsOpen && Rank == 2 ? Node() : Array.Axes[1].Extent);
    New.Kids.push_back(EndsOpen || Rank > 3 ? Node()
                       : Rank == 2          ? number(1)
                                            : Array.Axes[2].Extent);
  }
  emit(with(std::move(New),
            int64_t(Where) | (E.IsDeferred ? 0 : ir::NewDeclared),
            Names.M.save(E.spelling())));
}

/// A dummy gets memory of its own, which has the shape that it declares.
void Builder::beginArray(Entity &E, std::optional<Node> Given) {
  Node Address = slot(E);
  if (isReference(E))
    Address = load(std::move(Address), slotType(E));
  Object Array = objectAt(std::move(Address), E);
  // Old code declares `a(1)` where it means `a(*)`.
  static const Syntax Open;
  if (E.IsDummy && Names.fold(*E.Shape.back().Upper, *E.In) == 1)
    E.Shape.back().Upper = &Open;
  llvm::SaveAndRestore Declared(Borrowed, Borrowed + 1);
  for (auto [Number, Each] : llvm::enumerate(E.Shape))
    setAxis(Array, Number, *Each.Lower ? value(*Each.Lower) : number(1),
            E.IsAssumedShape ? Array.Axes[Number].Extent
                             : extentOf(*Each.Lower, *Each.Upper));
  if (Given && E.Shape.size() == 1 && !*E.Shape[0].Upper)
    store(field(Array, 0), std::move(*Given), Names.pointerTo(Array.Type.Of));
  else
    createMemory(Array, E.At);
}

void Builder::setDefaults(const Node &Address, Scope &Derived) {
  llvm::SaveAndRestore Theirs(Current, &Derived);
  llvm::SaveAndRestore Deeper(Borrowed, Borrowed + 1);
  for (Entity *Part : Derived.Entities) {
    if (Part->IsOpaque)
      continue;
    Node Field =
        with(make(Op::Member, Derived.Record, {}, Address), Part->Field);
    DataType Type = Names.typeOf(*Part);
    if (!Part->Shape.empty() || Part->IsDeferred)
      forget(std::move(Field));
    else if (Part->Initial)
      assignScalar(std::move(Field), Type, *Part->Initial, Part->At,
                   Part->spelling());
    else if (Type.Parts)
      setDefaults(Field, *Type.Parts);
  }
}

void Builder::beginScope(Scope &S) {
  // Lowering an expression may declare more names.
  std::vector<Entity *> Declared = S.Entities;
  llvm::erase_if(Declared, [](const Entity *E) {
    return !E->isData() || E->IsConstant || E->IsOpaque || E->IsDeferred ||
           !E->SharedKey.empty();
  });
  for (Entity *E : Declared) {
    if (E->IsDummy || !E->Shape.empty())
      continue;
    DataType Type = Names.typeOf(*E);
    if (E->Initial) {
      assignScalar(slot(*E), Type, *E->Initial, E->At, E->spelling());
    } else if (Type.Parts && !Type.IsGuess && !E->IsSaved) {
      Node Where = slot(*E);
      if (Where.Kind == Op::Local)
        emit(with(make(Op::Declare, nullptr, uneditable(E->At)), Where.Value));
      setDefaults(Where, *Type.Parts);
    }
  }
  for (Entity *E : Declared) {
    if (E->Shape.empty())
      continue;
    std::optional<Node> Given;
    if (size_t Position = llvm::find(S.Dummies, E) - S.Dummies.begin();
        E->IsDummy && !E->IsAssumedShape)
      Given = load(with(make(Op::Local, nullptr, {}), Position + 1),
                   F.Locals[Position + 1].Of);
    beginArray(*E, std::move(Given));
  }
}

} // namespace cudatidy::fortran
