// Addresses, and how objects get their values.
#include "frontend/clang/FunctionBuilder.h"
#include "ir/Handles.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy::lowering {

Node FunctionBuilder::local(StringRef Name, const ir::Type *Of, Site At) {
  ir::Variable &Var = F.Locals.emplace_back();
  Var.Name = Name;
  Var.Of = Of;
  Var.At = At;
  return with(make(Op::Local, nullptr, At), F.Locals.size() - 1);
}

Node FunctionBuilder::temporary(QualType T) { return local({}, type(T), {}); }

Node FunctionBuilder::load(Node Address, QualType T, Site At) {
  return make(Op::Load, type(T), At, std::move(Address));
}

void FunctionBuilder::store(Node Target, const ir::Type *Of, Node Value,
                            StringRef Label, Site At) {
  emit(with(make(Op::Store, Of, At, std::move(Target), std::move(Value)), 0,
            Label));
}

Node FunctionBuilder::self() {
  if (Aggregate)
    return *Aggregate;
  if (!F.IsMethod)
    return {};
  Node This =
      make(Op::Load, F.Locals[1].Of, {}, with(make(Op::Local, nullptr, {}), 1));
  if (!CapturedThis)
    return This;
  This = fieldAddress(std::move(This), CapturedThis);
  return CapturedThis->getType()->isPointerType()
             ? load(std::move(This), CapturedThis->getType())
             : This;
}

Node FunctionBuilder::fieldAddress(Node Object, const FieldDecl *Field) {
  const auto *Class = dyn_cast<CXXRecordDecl>(Field->getParent());
  if (Field->isInvalidDecl() || Field->isBitField())
    return {};
  if (const Described *Known = Shared.Library.classOf(Field->getParent());
      Known && !Known->Record->IsInline)
    return describedField(
        {Known, Shared.type(Field->getParent()), std::move(Object)}, Field);
  return member(std::move(Object), Shared.type(Field->getParent()),
                (Class ? Class->getNumBases() : 0) + Field->getFieldIndex());
}

Node FunctionBuilder::baseAddress(Node Object, const CastExpr *Cast) {
  QualType Derived = Cast->getSubExpr()->getType();
  if (Derived->isPointerType())
    Derived = Derived->getPointeeType();
  for (const CXXBaseSpecifier *Base : Cast->path()) {
    // A described class has slots in place of its bases.
    if (Shared.Library.classOf(Derived) || isTuple(Derived->getAsRecordDecl()))
      break;
    const CXXRecordDecl *Class = Derived->getAsCXXRecordDecl();
    if (!Class || !Class->hasDefinition() || Base->isVirtual())
      return {};
    const auto *Found =
        llvm::find_if(Class->bases(), [&](const CXXBaseSpecifier &Each) {
          return Context.hasSameType(Each.getType(), Base->getType());
        });
    Object =
        member(std::move(Object), type(Derived), Found - Class->bases_begin());
    Derived = Base->getType();
  }
  return Object;
}

Node FunctionBuilder::variableAddress(const ValueDecl *D, Site At) {
  Node Address;
  QualType Held = D->getType();
  const auto *Var = dyn_cast<VarDecl>(D);
  if (const auto *Function = dyn_cast<FunctionDecl>(D))
    return functionAddress(Function, At);
  if (const FieldDecl *Field = Captures.lookup(D)) {
    Address = fieldAddress(make(Op::Load, F.Locals[1].Of, {},
                                with(make(Op::Local, nullptr, {}), 1)),
                           Field);
    Held = Field->getType();
  } else if (auto Found = Locals.find(D); Found != Locals.end()) {
    Address = with(make(Op::Local, nullptr, At), Found->second);
  } else if (Var && Var->hasGlobalStorage() && !Var->isInvalidDecl() &&
             !Held->containsErrors()) {
    Address = with(make(Op::Global, nullptr, At), Shared.global(Var));
  } else if (const auto *Binding = dyn_cast<BindingDecl>(D);
             Binding && Binding->getBinding()) {
    return address(Binding->getBinding());
  }
  return Held->isReferenceType() ? load(std::move(Address), Held) : Address;
}

Node FunctionBuilder::address(const Expr *E) {
  if (!E || isTooDeep())
    return {};
  llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  E = E->IgnoreParens();
  if (E->getType().isNull())
    return unknown(E);
  if (const auto *Full = dyn_cast<FullExpr>(E))
    return address(Full->getSubExpr());
  auto Holding = [&](Node Value) {
    Node Copy = temporary(typeOf(E));
    store(Copy, type(typeOf(E)), std::move(Value));
    return Copy;
  };
  if (auto Known = constant(E))
    return Holding(std::move(*Known));
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    return variableAddress(Name->getDecl(), site(E));
  if (const auto *Member = dyn_cast<MemberExpr>(E)) {
    const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
    if (!Field)
      return variableAddress(Member->getMemberDecl(), site(E));
    std::optional<Instance> Known = instanceOf(Member->getBase());
    Node Address =
        Known && !Known->Class->Record->IsInline ? describedField(*Known, Field)
        : Known ? fieldAddress(Known->Address, Field)
                : fieldAddress(Member->isArrow() ? value(Member->getBase())
                                                 : address(Member->getBase()),
                               Field);
    Address.At = site(E);
    return Field->getType()->isReferenceType()
               ? load(std::move(Address), Field->getType())
               : Address;
  }
  if (const auto *Text = dyn_cast<StringLiteral>(E); Text && Text->isOrdinary())
    return rowAddress(Text->getString(), {}).value_or(Node());
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(E)) {
    QualType Base = typeOf(Subscript->getBase());
    if (!Base->isPointerType())
      return unknown(E);
    Node First = value(Subscript->getBase());
    return arithmetic(BO_Add, std::move(First), Base, Subscript->getIdx(),
                      site(E));
  }
  if (const auto *Unary = dyn_cast<UnaryOperator>(E)) {
    if (Unary->getOpcode() == UO_Deref)
      return value(Unary->getSubExpr());
    if (Unary->isPrefix() && Unary->isIncrementDecrementOp())
      return increment(Unary);
  }
  if (const auto *Binary = dyn_cast<BinaryOperator>(E)) {
    if (Binary->isAssignmentOp())
      return assign(Binary);
    if (Binary->isCommaOp()) {
      discard(Binary->getLHS());
      return address(Binary->getRHS());
    }
  }
  if (const auto *Call = dyn_cast<CallExpr>(E)) {
    bool Refers = E->isGLValue() && !E->isTypeDependent();
    Node Result = Refers ? pointerTemporary() : temporary(typeOf(E));
    call(Call, Result);
    return Refers ? load(Result, Context.getPointerType(typeOf(E))) : Result;
  }
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E)) {
    llvm::SaveAndRestore Definition(Inlined, Inlined + 1);
    return address(Default->getExpr());
  }
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(E))
    return address(Default->getExpr());
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(E))
    return address(Temporary->getSubExpr());
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(E))
    return address(Literal->getInitializer());

  if (E->isPRValue() && !isa<RecoveryExpr, VAArgExpr>(E)) {
    // An opaque class is no aggregate, and its value would ask for its address.
    if (!type(typeOf(E))->isAggregate())
      return Holding(typeOf(E)->isRecordType() ? unknown(E) : value(E));
    Node Result = temporary(typeOf(E));
    // The owner of a stream often waits for it as it ends.
    if (isa<CXXBindTemporaryExpr>(E->IgnoreCasts()) &&
        llvm::any_of(type(typeOf(E))->Fields, [](const ir::Field &Each) {
          return ir::handleOf(Each.Of) == api::Handle::Stream;
        }))
      destroyAtExit(Result, typeOf(E), site(E));
    initialize(Result, typeOf(E), E);
    return Result;
  }
  if (const auto *Cast = dyn_cast<CastExpr>(E)) {
    Node Operand = address(Cast->getSubExpr());
    CastKind Kind = Cast->getCastKind();
    if (Kind == CK_DerivedToBase || Kind == CK_UncheckedDerivedToBase)
      return baseAddress(std::move(Operand), Cast);
    return Kind == CK_BaseToDerived || Kind == CK_Dynamic ? Node() : Operand;
  }
  if (const auto *Choice = dyn_cast<ConditionalOperator>(E)) {
    Node Result = pointerTemporary();
    auto Arm = [&](const Expr *Side) {
      return
          [&, Side] { store(Result, type(Context.VoidPtrTy), address(Side)); };
    };
    branch(condition(Choice->getCond()), Arm(Choice->getTrueExpr()),
           Arm(Choice->getFalseExpr()));
    return load(Result, Context.VoidPtrTy);
  }
  return unknown(E);
}

void FunctionBuilder::copyAssign(const Node &Target, const Expr *Left,
                                 const Expr *Right, const Expr *Whole) {
  Site At = site(Whole);
  const auto *Statement = dyn_cast_or_null<Expr>(Braced);
  At.Editable &= Statement && Statement->IgnoreImplicit() == Whole;
  emit(with(make(Op::Copy, type(typeOf(Left)), At, Target, address(Right)), 0,
            label(Left)));
}

Node FunctionBuilder::assign(const BinaryOperator *Assignment) {
  const Expr *Left = Assignment->getLHS();
  const Expr *Right = Assignment->getRHS();
  QualType T = typeOf(Left);
  Node Target = address(Left);
  if (T->isRecordType() && !Assignment->isTypeDependent()) {
    copyAssign(Target, Left, Right, Assignment);
    return Target;
  }
  // In a template, make_cudaPitchedPtr of a `T *` has no type yet.
  if (const auto *Call = dyn_cast<CallExpr>(Right->IgnoreParens());
      Call && T->isRecordType())
    if (const FunctionDecl *Callee = calleeOf(Call);
        Callee && Callee->getIdentifier() &&
        api::buildsItsResult(Callee->getName(), type(T)->Name) &&
        Call->getNumArgs() == type(T)->Fields.size()) {
      initializeList(Target, T, {Call->getArgs(), Call->getNumArgs()}, nullptr,
                     label(Left), site(Call));
      return Target;
    }
  if (!type(T)->isScalar() && Assignment->isTypeDependent()) {
    discard(Right);
    emit(make(Op::Forget, nullptr, {}, Target));
    return Target;
  }
  // The old value's place is the left side, where no edit can go.
  Site Old = site(Left);
  Site Whole = site(Assignment);
  Old.Editable = Whole.Editable = false;
  Node Value = Assignment->isCompoundAssignmentOp()
                   ? arithmetic(BinaryOperator::getOpForCompoundAssignment(
                                    Assignment->getOpcode()),
                                load(Target, T, Old), T, Right, Whole)
                   : value(Right);
  if (const auto *Member = dyn_cast<MemberExpr>(Left->IgnoreParens()))
    checkDeclared(annotationOf(Member->getMemberDecl()),
                  Shared.name(Member->getMemberDecl()), Whole, {}, Value);
  store(Target, type(T), std::move(Value), label(Left), Whole);
  return Target;
}

/// Gives the operand's address after ++x, and its old value after x++.
Node FunctionBuilder::increment(const UnaryOperator *Unary) {
  QualType T = typeOf(Unary->getSubExpr());
  Node Target = address(Unary->getSubExpr());
  Node Old = temporary(T);
  store(Old, type(T), load(Target, T));
  Node Step = integer(Unary->isIncrementOp() ? 1 : -1);
  store(Target, type(T),
        T->isPointerType()
            ? make(Op::Index, type(T->getPointeeType()), {}, load(Old, T), Step)
            : binary('+', load(Old, T), Step));
  return Unary->isPrefix() ? Target : load(Old, T);
}

void FunctionBuilder::initializeList(const Node &Target, QualType T,
                                     Arguments Inits,
                                     const FieldDecl *UnionField,
                                     StringRef Label, Site At) {
  if (Inits.size() > limits::ListItems) {
    emit(make(Op::Forget, nullptr, {}, Target));
    return;
  }
  emit(with(make(Op::Clear, type(T), At, Target), 0, Label));
  size_t Next = 0;
  auto Fill = [&](const Node &Part, QualType Of, StringRef Name) {
    const Expr *Init = Next < Inits.size() ? Inits[Next++] : nullptr;
    if (!Init || isa<ImplicitValueInitExpr>(Init))
      return;
    llvm::SaveAndRestore This(
        Aggregate, isa<CXXDefaultInitExpr>(Init) ? &Target : Aggregate);
    Site Written = site(Init);
    initialize(Part, Of, Init, Name, Written ? Written : At);
  };
  if (const ArrayType *Array = Context.getAsArrayType(T)) {
    QualType Of = Array->getElementType();
    while (Next < Inits.size())
      Fill(make(Op::Index, type(Of), {}, Target, integer(Next)), Of, Label);
    return;
  }
  const RecordDecl *Record = T->getAsRecordDecl();
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
    for (const CXXBaseSpecifier &Base : Class->bases())
      Fill(member(Target, type(T), Next), Base.getType(), Label);
  for (const FieldDecl *Field : Record->fields())
    if (Record->isUnion() ? Field == UnionField : !Field->isUnnamedBitField())
      Fill(fieldAddress(Target, Field), Field->getType(),
           Label.empty() ? Label : Shared.name(Field));
}

void FunctionBuilder::initialize(const Node &Target, QualType T,
                                 const Expr *Init, StringRef Label, Site At) {
  const ir::Type *Of = type(T);
  if (T->isReferenceType())
    return store(Target, Of, address(Init), {}, At);
  if (const auto *List = dyn_cast<ParenListExpr>(Init);
      List && List->getNumExprs() == 1)
    Init = List->getExpr(0);
  if (!Of->isAggregate())
    return store(Target, Of, value(Init), Label, At);

  Init = Init->IgnoreParens();
  auto Again = [&](const Expr *Inner) {
    initialize(Target, T, Inner, Label, At);
  };
  auto GiveUp = [&] { emit(make(Op::Forget, nullptr, {}, Target)); };
  const auto *Cast = dyn_cast<CastExpr>(Init);
  if (Init->isTypeDependent() || isa<RecoveryExpr, ParenListExpr>(Init)) {
    unknown(Init);
    GiveUp();
  } else if (const auto *Full = dyn_cast<FullExpr>(Init)) {
    Again(Full->getSubExpr());
  } else if (const auto *Bound = dyn_cast<CXXBindTemporaryExpr>(Init)) {
    Again(Bound->getSubExpr());
  } else if (Cast && Cast->isPRValue()) {
    Again(Cast->getSubExpr());
  } else if (const auto *List = dyn_cast<InitListExpr>(Init)) {
    const Expr *Filler = List->getArrayFiller();
    if (List->isSemanticForm() && List->isTransparent())
      Again(List->getInit(0));
    else if (List->isStringLiteralInit() || List->containsErrors() ||
             (Filler && isa<CXXConstructExpr>(Filler)))
      GiveUp();
    else
      initializeList(Target, T, List->inits(),
                     List->getInitializedFieldInUnion(), Label,
                     At ? At : site(List));
  } else if (isa<ImplicitValueInitExpr, CXXScalarValueInitExpr>(Init)) {
    emit(with(make(Op::Clear, Of, At, Target), 0, Label));
  } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(Init)) {
    construct(Target, Construct, Label, At);
  } else if (const auto *Lambda = dyn_cast<LambdaExpr>(Init)) {
    Shared.require(Lambda->getCallOperator());
    for (auto [Field, Capture] :
         llvm::zip(Lambda->getLambdaClass()->fields(), Lambda->capture_inits()))
      if (Capture)
        initialize(fieldAddress(Target, Field), Field->getType(), Capture);
  } else if (const auto *Choice = dyn_cast<ConditionalOperator>(Init)) {
    branch(
        condition(Choice->getCond()), [&] { Again(Choice->getTrueExpr()); },
        [&] { Again(Choice->getFalseExpr()); });
  } else if (Init->isGLValue() ||
             isa<CallExpr, MemberExpr, BinaryOperator, CXXDefaultArgExpr,
                 CXXDefaultInitExpr, CompoundLiteralExpr>(Init)) {
    At.Editable = false;
    emit(with(make(Op::Copy, Of, At, Target, address(Init)), 0, Label));
  } else {
    unknown(Init);
    GiveUp();
  }
}

} // namespace cudatidy::lowering
