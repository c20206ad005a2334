// What a record says that a member or a function does, in place of its code.
#include "frontend/clang/FunctionBuilder.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cudatidy::lowering {

using api::Meaning;
using api::Space;

/// One call, with its arguments lowered once each.
struct FunctionBuilder::DescribedCall {
  const api::Signature &Row;
  std::optional<Instance> Object;
  Arguments Args;
  const Expr *Call;
  StringRef Name, Label;
  /// Unknown for a constructor.
  Node Result;
  /// For each parameter that has a meaning.
  std::map<Meaning, Node> Given = {};

  bool has(Meaning Means) const { return Given.count(Means); }
  QualType typeOf(Meaning Means) const {
    return Args[*Row.find(Means)]->IgnoreParenImpCasts()->getType();
  }
};

static QualType pointeeOf(QualType T) {
  return T->isArrayType() ? QualType(T->getArrayElementTypeNoTypeQual(), 0)
                          : T->getPointeeType();
}

void FunctionBuilder::readArguments(DescribedCall &C) {
  for (auto [Position, Arg] : llvm::enumerate(C.Args)) {
    Meaning Means = Position < C.Row.Parameters.size()
                        ? C.Row.Parameters[Position].Means
                        : Meaning::Any;
    QualType T = typeOf(Arg);
    if (Means == Meaning::Any) {
      if (!isa<CXXDefaultArgExpr>(Arg))
        emit(make(Op::Use, nullptr, {}, argument(Arg, nullptr, 0)));
    } else if (Means == Meaning::Object) {
      QualType Whole = typeOf(Arg->IgnoreParenImpCasts());
      Node Address = T->isPointerType() ? value(Arg) : address(Arg);
      if (!C.Object && C.Row.Does.Means != Meaning::Adopt)
        C.Object = instanceAt(Address, Whole);
      if (auto Parts = elements(Address, Whole, {}))
        std::tie(C.Given[Meaning::Data], C.Given[Meaning::Count]) = *Parts;
    } else if (Means == Meaning::Stream && T->isRecordType()) {
      std::optional<Instance> Holder = instanceOf(Arg);
      C.Given[Means] = Holder ? held(*Holder, Means) : unknown(Arg);
    } else if (Means == Meaning::Out && !T->getPointeeType()->isPointerType()) {
      C.Given[Means] = address(Arg);
    } else {
      C.Given[Means] = looseArgument(Arg, Context.VoidPtrTy);
    }
  }
}

void FunctionBuilder::yield(const DescribedCall &C, Meaning Means, Node Value) {
  QualType T = C.Call->getType();
  bool IsElement = Means == Meaning::Element;
  if (IsElement && C.Call->isGLValue())
    return store(C.Result, F.Locals[C.Result.Value].Of, std::move(Value));
  Node Target = C.Result;
  if (C.Call->isGLValue()) {
    Target = temporary(T);
    store(C.Result, F.Locals[C.Result.Value].Of, Target);
  }
  if (IsElement && Value.Of && Value.Of == type(T)) {
    emit(make(Op::Copy, type(T), {}, std::move(Target), std::move(Value)));
  } else if (std::optional<Instance> Wrapper = instanceAt(Target, T)) {
    Means = IsElement ? Meaning::Data : Means;
    renew(*Wrapper, Means);
    hold(*Wrapper, Means, std::move(Value));
  } else if (IsElement || !type(T)->isScalar()) {
    emit(make(Op::Forget, nullptr, {}, std::move(Target), std::move(Value)));
  } else {
    store(std::move(Target), type(T), std::move(Value));
  }
}

void FunctionBuilder::yieldData(DescribedCall &C) {
  const Instance &Object = *C.Object;
  const Described &Class = *Object.Class;
  Meaning Means = C.Row.Does.Means;
  QualType T = C.Call->getType();
  QualType Pointee =
      Means == Meaning::Data && T->isPointerType()    ? T->getPointeeType()
      : Class.Element.isNull() && C.Call->isGLValue() ? T
                                                      : Class.Element;
  Site At = site(C.Call);
  Node Data = dataOf(Object, Pointee, At);
  const ir::Type *Element = type(Pointee);
  if (C.has(Meaning::Row)) {
    Node Offset =
        binary('*', C.Given[Meaning::Row], held(Object, Meaning::Pitch));
    Data = make(Op::Cast,
                type(Context.getPointerType(Pointee.isNull() ? Context.VoidTy
                                                             : Pointee)),
                At,
                make(Op::Index, type(Context.CharTy), {}, std::move(Data),
                     std::move(Offset)));
  } else if (!C.has(Meaning::Index) && Element->Size > 1 &&
             !Class.Record->IsExact && !Class.Record->IsInline &&
             Class.Record->has(Meaning::Count)) {
    callRow(api::touchRow(api::Unit::Elements), C.Name, At, {},
            {Data, held(Object, Meaning::Count)});
  }
  if (C.has(Meaning::Index) || Means == Meaning::Element)
    Data = make(Op::Index, Element, At, std::move(Data),
                C.has(Meaning::Index) ? C.Given[Meaning::Index] : integer(0));
  yield(C, Means, std::move(Data));
}

void FunctionBuilder::fill(DescribedCall &C, const Instance &Object) {
  const Described &Class = *Object.Class;
  std::map<Meaning, Node> &Given = C.Given;
  bool Allocates = C.Row.Does.Means == Meaning::Allocate;
  Node Each = held(Object, Meaning::ElementSize);
  if (C.has(Meaning::Bytes) && !Class.Element.isNull())
    Given[Meaning::Count] = type(Class.Element)->Size == 1
                                ? Given[Meaning::Bytes]
                                : binary('/', Given[Meaning::Bytes], Each);
  if (Allocates && C.Row.Parameters.empty())
    Given[Meaning::Count] = integer(0);

  // What the old slots hold may be among the arguments.
  llvm::SmallVector<Meaning> Kept;
  if (Allocates)
    Given[Meaning::Data] = {};
  for (const auto &Entry : Given)
    Kept.push_back(Entry.first);
  renew(Object, Kept);
  for (const auto &[Means, Value] : Given)
    if (!Allocates || Means != Meaning::Data)
      hold(Object, Means, Value);
  if (!Allocates)
    return;
  Node Count = Class.slot(Meaning::Count) || !C.has(Meaning::Count)
                   ? held(Object, Meaning::Count)
                   : Given[Meaning::Count];
  Node Bytes = C.has(Meaning::Bytes)   ? Given[Meaning::Bytes]
               : Class.Record->IsExact ? binary('*', std::move(Count), Each)
                                       : Node();
  Space Where =
      C.Row.Does.Where == Space::Unknown ? Class.Memory : C.Row.Does.Where;
  emit(with(make(Op::New, type(Class.Element), site(C.Call),
                 slot(Object, Class.slot(Meaning::Data)), std::move(Bytes)),
            int64_t(Where), C.Label));
}

Node FunctionBuilder::bytesOf(DescribedCall &C, QualType Element) {
  if (C.has(Meaning::Bytes))
    return C.Given[Meaning::Bytes];
  if (Element.isNull() || Element->isVoidType())
    return make(Op::Unknown, nullptr, {}, C.Given[Meaning::Count]);
  return binary('*', C.Given[Meaning::Count], sizeOf(Element, {}));
}

void FunctionBuilder::allocateDescribed(DescribedCall &C) {
  QualType Pointer = C.Call->getType();
  Node Target = C.Result;
  if (C.has(Meaning::Out)) {
    emit(make(Op::Forget, nullptr, {}, C.Result));
    Target = C.Given[Meaning::Out];
    Pointer = C.typeOf(Meaning::Out);
    if (pointeeOf(Pointer)->isPointerType())
      Pointer = pointeeOf(Pointer);
  }
  QualType Element = Pointer->getPointeeType();
  emit(with(make(Op::New, type(Element), site(C.Call), std::move(Target),
                 bytesOf(C, Element)),
            int64_t(C.Row.Does.Where)));
}

void FunctionBuilder::transferDescribed(DescribedCall &C) {
  const bool Sets = C.Row.Does.Means == Meaning::Set;
  QualType Element;
  std::vector<Node> Values;
  std::string Sides;
  for (Meaning Side : {Meaning::To, Meaning::From}) {
    if (Sets && Side == Meaning::From) {
      Values.emplace_back();
      break;
    }
    // A member's other side is its own object.
    bool IsOwn = !C.has(Side);
    Space Where = IsOwn ? C.Object->Class->Memory
                        : C.Row.Parameters[*C.Row.find(Side)].Where;
    if (Element.isNull() || Element->isVoidType())
      Element = IsOwn ? C.Object->Class->Element : pointeeOf(C.typeOf(Side));
    Values.push_back(IsOwn ? held(*C.Object, Meaning::Data) : C.Given[Side]);
    Sides.insert(0, Where == Space::Device                           ? "D"
                    : Where == Space::Host || Where == Space::Pinned ? "H"
                                                                     : "?");
  }
  Values.push_back(bytesOf(C, Element));
  // The driver's calls have their direction in their names.
  std::string Name = Sets ? "cudaMemset" : "cuMemcpy";
  if (llvm::is_contained({"HD", "DH", "DD"}, Sides))
    Name += Sides.insert(1, "to");
  if (C.has(Meaning::Stream)) {
    Name += "Async";
    Values.push_back(C.Given[Meaning::Stream]);
  }
  const api::Function &Row = *api::findFunction(Name, Values.size());
  emit(make(Op::Forget, nullptr, {}, C.Result));
  callRow(Row, C.Name, site(C.Call), {}, std::move(Values));
}

void FunctionBuilder::append(const Instance &Object, const Expr *Item) {
  // The newest element stands for all, in a loop over the whole vector.
  Node Added = address(Item);
  emit(make(Op::Forget, nullptr, {}, Object.Address));
  const ir::Type *Element = type(Object.Class->Element);
  if (Element == type(typeOf(Item)))
    emit(make(Op::Copy, Element, {},
              make(Op::Index, Element, {}, held(Object, Meaning::Data),
                   held(Object, Meaning::Count)),
              std::move(Added)));
}

void FunctionBuilder::makeOwned(const Instance &Owner, Arguments Args,
                                const Expr *Call) {
  const auto *Template = dyn_cast<ClassTemplateSpecializationDecl>(
      Call->getType()->getAsRecordDecl());
  const TemplateArgument *First =
      Template ? &Template->getTemplateArgs()[0] : nullptr;
  bool IsArray = First && First->getKind() == TemplateArgument::Type &&
                 First->getAsType()->isArrayType();
  QualType Made = Owner.Class->Element;
  Node Bytes = sizeOf(Made, {});
  if (IsArray && !Args.empty())
    Bytes = binary('*', value(Args[0]), std::move(Bytes), site(Call));
  const CXXRecordDecl *Class = IsArray ? nullptr : Made->getAsCXXRecordDecl();
  renew(Owner, Meaning::Data);
  emit(with(make(Op::New, type(Made), site(Call),
                 slot(Owner, Owner.Class->slot(Meaning::Data)),
                 std::move(Bytes)),
            int64_t(Class ? Space::Unknown : Space::Host)));
  if (!Class || !Class->hasDefinition() || Shared.isLibrary(Class))
    return;

  // The constructor that the library calls, if its arity alone tells.
  const CXXConstructorDecl *Chosen = nullptr;
  for (const CXXConstructorDecl *Candidate : Class->ctors())
    if (Candidate->getNumParams() == Args.size() && Candidate->isUsed() &&
        !Candidate->isCopyOrMoveConstructor() &&
        std::exchange(Chosen, Candidate))
      return;
  if (!Chosen)
    return;
  Node Code = make(Op::Call, type(Context.VoidTy), site(Call), Node(), Node(),
                   held(Owner, Meaning::Data));
  for (auto [Arg, Parameter] : llvm::zip(Args, Chosen->parameters())) {
    QualType Wanted = Parameter->getType();
    bool ByValue = Wanted->isScalarType() && Arg->getType()->isScalarType();
    bool Same = Context.hasSameUnqualifiedType(Wanted.getNonReferenceType(),
                                               Arg->getType());
    Code.Kids.push_back(ByValue ? value(Arg) : Same ? address(Arg) : Node());
  }
  Code.Name = Shared.key(Chosen);
  Shared.require(Chosen);
  emit(std::move(Code));
}

/// Whether \p Row only declares units and spaces for an ordinary call.
static bool onlyDeclares(const api::Signature &Row, bool IsMember) {
  switch (Row.Does.Means) {
  case Meaning::Number:
  case Meaning::New:
  case Meaning::Nothing:
    return true;
  case Meaning::Allocate:
  case Meaning::Adopt:
  case Meaning::Make:
  case Meaning::Copy:
  case Meaning::Set:
    return false;
  case Meaning::Data:
    if (Row.find(Meaning::Data) && Row.Does.Where == Space::Unknown)
      return false;
    [[fallthrough]];
  default:
    return !IsMember && !Row.find(Meaning::Object);
  }
}

bool FunctionBuilder::callDescribed(const FunctionDecl *Callee,
                                    const std::optional<Instance> &Object,
                                    Arguments Args, const Expr *Call,
                                    const Node &Result, StringRef Label) {
  const api::Signature *Row =
      Object ? Shared.Library.member(*Object->Class, Callee, Args)
             : Shared.Library.function(Callee, Args);
  if (!Row || onlyDeclares(*Row, Object.has_value()) || Call->isTypeDependent())
    return false;
  const Meaning Means = Row->Does.Means;
  std::optional<Instance> Made = instanceAt(Result, Call->getType());
  if (Means == Meaning::Make) {
    if (!Made || Made->Class->Element.isNull())
      return false;
    makeOwned(*Made, Args, Call);
    return true;
  }
  if (Means == Meaning::Append) {
    append(*Object, Args[0]);
    emit(make(Op::Forget, nullptr, {}, Result));
    return true;
  }

  DescribedCall C{*Row, Object, Args, Call, Shared.name(Callee), Label, Result};
  readArguments(C);
  Node Changed = make(Op::Forget, nullptr, {}, Result);
  switch (Means) {
  case Meaning::Allocate:
  case Meaning::Adopt:
    if (!C.Object && Means == Meaning::Allocate) {
      allocateDescribed(C);
      return true;
    }
    emit(std::move(Changed));
    if (C.Object || (Made && Call->isPRValue()))
      fill(C, C.Object ? *C.Object : *Made);
    return true;
  case Meaning::Copy:
  case Meaning::Set:
    transferDescribed(C);
    return true;
  case Meaning::Iterate:
    callRow(api::hostUseRow(/*Writes=*/false), C.Name, site(Call), {},
            {held(*Object, Meaning::Data), Node()});
    // An iterator may change the elements, but not where they are.
    Changed.Kids.push_back(held(*Object, Meaning::Data));
    break;
  case Meaning::Change:
    Changed.Kids.push_back(Object->Address);
    break;
  default:
    if (C.Object && (Means == Meaning::Data || Means == Meaning::Element))
      yieldData(C);
    else
      yield(C, Means,
            C.Object ? held(*C.Object, Means, site(Call)) : C.Given[Means]);
    return true;
  }
  emit(std::move(Changed));
  return true;
}

} // namespace cudatidy::lowering
