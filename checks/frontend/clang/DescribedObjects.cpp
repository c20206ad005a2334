// The objects of described classes, as slots in place of their fields.
#include "frontend/clang/FunctionBuilder.h"

using namespace clang;

namespace cudatidy::lowering {

using api::Meaning;

constexpr unsigned SlotBytes = 8;
/// For elements of 1, 2, 4, 8 and 16 bytes.
constexpr unsigned TypedSlots = 5;

/// Messages pass over a name that ends in parentheses.
static StringRef slotName(const Described &Class, Meaning Means) {
  for (const api::Signature &Each : Class.Record->Members)
    if (Each.IsField && Each.Does.Means == Means && Means != Meaning::Data)
      return Each.Name;
  return Means == Meaning::Data    ? "data()"
         : Means == Meaning::Count ? "size()"
                                   : "get()";
}

/// Whether `.data()` is what a copy of such an object lacks.
static bool isVector(const Described &Class) {
  return Class.Record->IsExact && Class.Memory == api::Space::Host &&
         Class.Record->has(Meaning::Append);
}

void ModuleBuilder::describeSlots(const Described &Class, ir::Type &T) {
  const ir::Type *Size = type(Context.getSizeType());
  const ir::Type *Data = declaredType(
      Class.Element.isNull() ? Context.VoidPtrTy
                             : Context.getPointerType(Class.Element),
      {api::Unit::Unknown, Class.Memory});
  std::vector<ir::Field> Slots;
  for (Meaning Means : Class.Slots) {
    bool IsSide = Means == Meaning::Rows || Means == Meaning::Columns;
    Slots.push_back(
        {M.save(slotName(Class, Means)), unsigned(Slots.size()) * SlotBytes,
         Means == Meaning::Data     ? Data
         : Means == Meaning::Stream ? type(Context.VoidPtrTy)
         : IsSide                   ? type(Context.IntTy)
                                    : Size,
         // Bytes may be counted too, and then packed with floats.
         Means == Meaning::Count ? api::Unit::Unknown : api::unitOf(Means)});
  }
  for (unsigned I = 0; Class.hasTypedSlots() && I < TypedSlots; ++I)
    Slots.push_back({"data()", unsigned(Slots.size()) * SlotBytes, Data});

  ir::Type *Holder = &T;
  if (T.Size && T.Size < Slots.size() * SlotBytes) {
    // They do not fit, so the object points to them, as a tensor does.
    Holder = &M.Types.emplace_back(T);
    Holder->Size = Slots.size() * SlotBytes;
    ir::Type &Handle = M.Types.emplace_back(*type(Context.VoidPtrTy));
    Handle.Element = Holder;
    T.Fields = {{"get()", 0, &Handle}};
    SharedSlots.insert(&T);
  } else if (isVector(Class)) {
    T.Kind = ir::Type::Container;
  }
  Holder->Fields = std::move(Slots);
  Holder->IsExact = Class.Record->IsExact && Class.slot(Meaning::Data);
}

std::optional<Instance> FunctionBuilder::instanceAt(Node Address, QualType T) {
  const Described *Class = Shared.Library.classOf(T);
  if (!Class || (Class->Record->IsInline &&
                 (Class->Element.isNull() || Shared.Errors.hidesSize(T))))
    return std::nullopt;
  return Instance{Class, type(T), std::move(Address)};
}

std::optional<Instance> FunctionBuilder::instanceOf(const Expr *E) {
  // Members are often those of a base, and the user may derive from the class.
  const Expr *Whole = E->IgnoreParenImpCasts();
  auto Bare = [](QualType T) {
    return T->isPointerType() ? T->getPointeeType() : T;
  };
  QualType T = Bare(typeOf(Whole));
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(E))
    for (const CXXBaseSpecifier *Base : Cast->path())
      if (!Shared.Library.classOf(T))
        T = Base->getType();
  if (!Shared.Library.classOf(T))
    T = Bare(typeOf(E));
  std::optional<Instance> Found = instanceAt({}, T);
  if (Found)
    Found->Address = typeOf(E)->isPointerType() ? value(E) : address(E);
  return Found;
}

Node FunctionBuilder::slot(const Instance &Object,
                           std::optional<unsigned> Number) {
  if (!Number)
    return {};
  if (!Shared.SharedSlots.contains(Object.Of))
    return member(Object.Address, Object.Of, *Number);
  const ir::Type *Handle = Object.Of->Fields[0].Of;
  return member(
      make(Op::Load, Handle, {}, member(Object.Address, Object.Of, 0)),
      Handle->Element, *Number);
}

Node FunctionBuilder::held(const Instance &Object, Meaning Means, Site At) {
  const Described &Class = *Object.Class;
  if (Node Slot = slot(Object, Class.slot(Means)); Slot.Kind == Op::Member) {
    const ir::Type *Of = Slot.Of->Fields[Slot.Value].Of;
    return make(Op::Load, Of, At, std::move(Slot));
  }
  auto Product = [&](Meaning Left, Meaning Right) {
    return binary('*', held(Object, Left), held(Object, Right), At);
  };
  switch (Means) {
  case Meaning::Data:
    return Class.Record->IsInline
               ? make(Op::Cast, type(Context.getPointerType(Class.Element)), At,
                      Object.Address)
               : Node();
  case Meaning::Count:
    return Class.Length ? integer(*Class.Length, At)
           : Class.slot(Meaning::Rows)
               ? Product(Meaning::Rows, Meaning::Columns)
               : Node();
  case Meaning::ElementSize:
    At.Editable = false;
    return Class.Element.isNull() ? Node() : sizeOf(Class.Element, At);
  case Meaning::Bytes:
    return Product(Meaning::Count, Meaning::ElementSize);
  default:
    return {};
  }
}

Node FunctionBuilder::dataOf(const Instance &Object, QualType Pointee,
                             Site At) {
  const Described &Class = *Object.Class;
  if (Pointee.isNull())
    return held(Object, Meaning::Data, At);
  const ir::Type *Pointer = type(Context.getPointerType(Pointee));
  unsigned Bytes = Pointer->Element->Size;
  // A program may ask for another type in each branch, so that no one buffer
  // has the length that all of them see.
  if (Class.hasTypedSlots() && llvm::isPowerOf2_32(Bytes) &&
      llvm::Log2_32(Bytes) < TypedSlots)
    return make(Op::Load, Pointer, At,
                slot(Object, Class.Slots.size() + llvm::Log2_32(Bytes)));
  Node Data = held(Object, Meaning::Data, At);
  if (Data.Of && Data.Of->Element == Pointer->Element)
    return Data;
  return make(Op::Cast, Pointer, At, std::move(Data));
}

void FunctionBuilder::hold(const Instance &Object, Meaning Means, Node Value) {
  if (Node Slot = slot(Object, Object.Class->slot(Means));
      Slot.Kind == Op::Member) {
    const ir::Type *Of = Slot.Of->Fields[Slot.Value].Of;
    store(std::move(Slot), Of, std::move(Value));
  } else {
    emit(make(Op::Use, nullptr, {}, std::move(Value)));
  }
}

void FunctionBuilder::renew(const Instance &Object,
                            llvm::ArrayRef<Meaning> Given) {
  const Described &Class = *Object.Class;
  if (Shared.SharedSlots.contains(Object.Of) || Class.hasTypedSlots())
    return emit(make(Op::Forget, nullptr, {}, Object.Address));
  for (auto [Number, Means] : llvm::enumerate(Class.Slots))
    if (!llvm::is_contained(Given, Means))
      emit(make(Op::Forget, nullptr, {}, slot(Object, Number)));
}

Node FunctionBuilder::describedField(const Instance &Object,
                                     const FieldDecl *Field) {
  if (const api::Signature *Named = Object.Class->field(Field->getName()))
    return slot(Object, Object.Class->slot(Named->Does.Means));
  // In the user's own class, it may be what a described member gives.
  if (!Shared.isLibrary(Field))
    emit(make(Op::Forget, nullptr, {}, Object.Address));
  return {};
}

std::optional<std::pair<Node, Node>>
FunctionBuilder::elements(const Node &Object, QualType T, Site At) {
  if (std::optional<Instance> Found = instanceAt(Object, T))
    return std::pair(held(*Found, Meaning::Data, At),
                     held(*Found, Meaning::Count, At));
  const ConstantArrayType *Array = Context.getAsConstantArrayType(T);
  if (!Array || Shared.Errors.hidesSize(T))
    return std::nullopt;
  return std::pair(make(Op::Cast,
                        type(Context.getPointerType(Array->getElementType())),
                        At, Object),
                   integer(Array->getSize().getLimitedValue(INT64_MAX), At));
}

} // namespace cudatidy::lowering
