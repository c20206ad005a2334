// The statements that give a variable a value, memory or a target.
#include "frontend/fortran/Builder.h"

namespace cudatidy::fortran {

using llvm::StringRef;

void Builder::assignScalar(Node Address, const DataType &Type,
                           const Syntax &From, Site At, StringRef Name) {
  Node Value = value(From);
  if (!Type.Of->isAggregate())
    return store(std::move(Address), std::move(Value), Type.Of, At, Name);
  if (Value.Kind == Op::Load && Value.Of == Type.Of)
    return emit(make(Op::Copy, Type.Of, uneditable(At), std::move(Address),
                     std::move(Value.Kids[0])));
  emit(make(Op::Use, nullptr, {}, std::move(Value)));
  forget(std::move(Address));
}

void Builder::assign(const Syntax &S) {
  Object To = designate(S[0]);
  if (!To) {
    emit(make(Op::Use, nullptr, {}, unknown(S[0]), value(S[1])));
    // Some part of the variable changes.
    const Syntax *Base = &S[0];
    while (!To && !Base->Kids.empty())
      To = designate(*(Base = &(*Base)[0]));
    if (To)
      forget(To.Address);
    return;
  }
  if (!To.rank()) {
    if (!assignValueAsAddress(To, S[1]))
      assignScalar(To.Address, To.Type, S[1], uneditable(S.At),
                   S[0].At.Editable ? S[0].At.text() : To.Is->spelling());
    return;
  }
  Object From = designate(S[1]);
  if (From)
    recordSectionCopy(To, From, S.At);
  else
    emit(make(Op::Use, nullptr, {}, value(S[1])));
  forget(To.Address);
  // An allocatable on the host takes the shape of what it is assigned.
  if (To.Descriptor && To.Is->IsDeferred && To.Space != api::Space::Device &&
      From.Space != api::Space::Device && mayBeArray(S[1]))
    forget(*To.Descriptor);
}

void Builder::describeLike(const Object &Array, const Object &Model) {
  store(field(Array, 0), Model.Address, Names.pointerTo(Array.Type.Of));
  size_t Number = 0;
  for (const Axis &A : Model.Axes)
    if (A.Ranges)
      setAxis(Array, Number++, Model.Descriptor ? A.Lower : number(1), A.Count);
}

void Builder::allocate(const Syntax &S) {
  const Syntax &Mold = S[2].kid("AllocOpt::Mold");
  Object Model = designate((Mold ? Mold : S[2].kid("AllocOpt::Source"))[0]);
  for (const Syntax &Each : S[1]) {
    Object Array = designate(Each[0]);
    if (!Array.Descriptor) {
      emit(make(Op::Use, nullptr, {}, unknown(Each[1])));
      continue;
    }
    if (Each[1].Kids.size() == Array.Axes.size()) {
      for (auto [Number, Bounds] : llvm::enumerate(Each[1].Kids))
        setAxis(Array, Number, Bounds[0] ? value(Bounds[0]) : number(1),
                extentOf(Bounds[0], Bounds[1]));
    } else if (Model.rank() == Array.rank()) {
      describeLike(Array, Model);
    } else {
      forget(*Array.Descriptor);
      continue;
    }
    createMemory(Array, Each[0].At);
  }
  skim(S[2]);
}

void Builder::point(const Syntax &S) {
  Object Pointer = designate(S[0]);
  if (!Pointer.Descriptor)
    return;
  // A pointer to a part of an array has gaps that its extents do not show.
  Object Target = designate(S[2]);
  if (Target && S[1].Kids.empty() && Target.rank() == Pointer.rank() &&
      (Target.Descriptor || !Target.rank()))
    describeLike(Pointer, Target);
  else
    forget(*Pointer.Descriptor);
}

/// Declares an associate name.
void Builder::bind(const Syntax &Name, const Syntax &Selector, Scope &Inner) {
  Object Data = designate(Selector);
  Node Value = Data ? Node() : value(Selector);
  Entity &E = Names.declare(Name, Inner);
  E.Resolved = Data ? Data.Type : Names.guess();
  E.Space = Data.Space;
  if (!Data) {
    store(slot(E), std::move(Value), E.Resolved->Of, Name.At, E.spelling());
  } else if (Data.Descriptor || !Data.rank()) {
    E.IsDeferred = true;
    E.Shape.resize(Data.rank());
    describeLike(objectAt(slot(E), E), Data);
  } else {
    E.IsOpaque = true;
    forget(Data.Address);
  }
}

} // namespace cudatidy::fortran
