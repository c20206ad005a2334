// Expressions that yield a scalar.
#include "frontend/clang/FunctionBuilder.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy::lowering {

static Node negate(Node Operand, Site At = {}) {
  return make(Op::Not, nullptr, At, std::move(Operand));
}

static std::optional<int64_t> evaluate(const Expr *E, const ASTContext &Ctx) {
  Expr::EvalResult Result;
  if (E->isValueDependent() || E->containsErrors() ||
      !E->getType()->isIntegralOrEnumerationType() ||
      !E->EvaluateAsInt(Result, Ctx))
    return std::nullopt;
  return Result.Val.getInt().tryExtValue();
}

QualType FunctionBuilder::typeOf(const Expr *E) {
  if (E->getType().isNull())
    return Context.VoidTy;
  if (!E->getType()->isSpecificBuiltinType(BuiltinType::Dependent))
    return E->getType();
  auto Pointee = [&](const Expr *Pointer) {
    QualType T = typeOf(Pointer);
    return T->isPointerType() ? T->getPointeeType() : E->getType();
  };
  E = E->IgnoreParens();
  if (const auto *Call = dyn_cast<CallExpr>(E))
    return typeOfDamaged(Call);
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(E))
    return Pointee(Subscript->getLHS());
  if (const auto *Unary = dyn_cast<UnaryOperator>(E)) {
    if (Unary->getOpcode() == UO_Deref)
      return Pointee(Unary->getSubExpr());
    if (Unary->getOpcode() == UO_AddrOf)
      return Context.getPointerType(typeOf(Unary->getSubExpr()));
  }
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    if (QualType Left = Binary->getLHS()->getType();
        Binary->isAdditiveOp() && Left->isPointerType())
      return Left;
  return E->getType();
}

Node FunctionBuilder::literal(const IntegerLiteral *Literal) {
  std::optional<uint64_t> Value = Literal->getValue().tryZExtValue();
  if (!Value || *Value > uint64_t(std::numeric_limits<int64_t>::max()))
    return {};
  Node Number = integer(*Value, site(Literal));
  const SourceManager &Sources = Context.getSourceManager();
  SourceLocation At = Sources.getTopMacroCallerLoc(Literal->getLocation());
  if (!At.isMacroID())
    return Number;
  Node Definition =
      make(Op::Unknown, nullptr, Shared.site(Sources.getSpellingLoc(At)));
  StringRef Macro =
      Lexer::getImmediateMacroName(At, Sources, Context.getLangOpts());
  // It is no size, and would make a function another each time that it moves.
  if (Macro == "__LINE__")
    return {};
  return with(make(Op::Named, nullptr, Number.At, integer(*Value),
                   std::move(Definition)),
              0, Shared.M.save(Macro));
}

Node FunctionBuilder::sizeOf(QualType T, Site At) {
  T = T.getNonReferenceType();
  if (Shared.Errors.hidesSize(T))
    return {};
  if (const ConstantArrayType *Array = Context.getAsConstantArrayType(T))
    return binary('*', integer(Array->getSize().getLimitedValue(INT64_MAX)),
                  sizeOf(Array->getElementType(), At), At);
  const ir::Type *Of = type(T);
  if (Of->Size || T->isTemplateTypeParmType())
    return make(Op::SizeOf, Of, At);
  return {};
}

std::optional<Node> FunctionBuilder::constant(const Expr *E) {
  const ValueDecl *D = nullptr;
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    D = Name->getDecl();
  else if (const auto *Member = dyn_cast<MemberExpr>(E))
    D = Member->getMemberDecl();
  if (!D || Locals.contains(D) || D->isInvalidDecl())
    return std::nullopt;

  if (isa<EnumConstantDecl, VarDecl>(D) && Shared.Errors.hides(D) &&
      D->getType()->isIntegralOrEnumerationType())
    return Node();

  const Expr *Definition = nullptr;
  std::optional<int64_t> Value;
  if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(D)) {
    if (E->isValueDependent())
      return Node();
    Definition = Enumerator->getInitExpr();
    Value = api::memoryTypeOf(D->getName());
    if (!Value)
      Value = Enumerator->getInitVal().tryExtValue();
  } else if (const auto *Var = dyn_cast<VarDecl>(D);
             Var && !isa<ParmVarDecl>(Var) &&
             Var->getType().isConstQualified() &&
             Var->getType()->isIntegralOrEnumerationType()) {
    Definition = Var->getAnyInitializer();
    if (Definition)
      Value = evaluate(Definition, Context);
  }
  if (!Value)
    return std::nullopt;
  if (Shared.isLibrary(D))
    return integer(*Value, site(E));
  Site Use = site(E);
  llvm::SaveAndRestore Deeper(Inlined, Inlined + 1);
  Node Shape = Definition && Inlined < limits::NestedConstants
                   ? value(Definition)
                   : integer(*Value);
  if (Shape.Kind == Op::Unknown)
    Shape = integer(*Value);
  return with(make(Op::Named, nullptr, Use, std::move(Shape),
                   make(Op::Unknown, nullptr, Shared.site(D->getLocation()))),
              0, Shared.name(D));
}

std::optional<Node> FunctionBuilder::launchCoordinate(const Expr *E) {
  const Expr *Base = nullptr;
  const NamedDecl *Axis = nullptr;
  const Expr *Written = E;
  if (const auto *Pseudo = dyn_cast<PseudoObjectExpr>(E))
    Written = Pseudo->getSyntacticForm()->IgnoreParens();
  if (const auto *Property = dyn_cast<MSPropertyRefExpr>(Written)) {
    Base = Property->getBaseExpr();
    Axis = Property->getPropertyDecl();
  } else if (const auto *Member = dyn_cast<MemberExpr>(Written)) {
    Base = Member->getBase();
    Axis = Member->getMemberDecl();
  } else {
    return std::nullopt;
  }
  if (const auto *Bound = dyn_cast<OpaqueValueExpr>(Base))
    Base = Bound->getSourceExpr();
  const auto *Name =
      Base ? dyn_cast<DeclRefExpr>(Base->IgnoreParenImpCasts()) : nullptr;
  if (!Name || !Name->getDecl()->getIdentifier() || !Axis->getIdentifier() ||
      Axis->getName().size() != 1 || !Shared.isLibrary(Name->getDecl()))
    return std::nullopt;
  int Which = llvm::StringSwitch<int>(Name->getDecl()->getName())
                  .Case("threadIdx", 0)
                  .Case("blockIdx", 1)
                  .Case("blockDim", 2)
                  .Case("gridDim", 3)
                  .Default(-1);
  size_t Along = StringRef("xyz").find(Axis->getName());
  if (Which < 0 || Along == StringRef::npos)
    return std::nullopt;
  return with(make(Op::Launched, nullptr, site(E)), 3 * Which + Along);
}

Node FunctionBuilder::exposed(const Expr *E) {
  auto Object = [&](const auto *Member) {
    return Member->isImplicitAccess() ? self()
           : Member->isArrow()        ? value(Member->getBase())
                                      : exposed(Member->getBase());
  };
  if (const auto *Methods = dyn_cast<UnresolvedMemberExpr>(E))
    return Object(Methods);
  if (const auto *Member = dyn_cast<MemberExpr>(E);
      Member && isa<CXXMethodDecl>(Member->getMemberDecl()))
    return Object(Member);
  if (isa<InitListExpr>(E))
    return unknown(E);
  if (!E->isGLValue() || isa<RecoveryExpr>(E->IgnoreParens()))
    return value(E);
  QualType T = typeOf(E);
  if (T.isConstQualified() && Shared.Library.classOf(T))
    return make(Op::Unknown, nullptr, {}, address(E));
  return T.isConstQualified() && T->isScalarType() ? value(E) : address(E);
}

Node FunctionBuilder::unknown(const Expr *E) {
  if (isTooDeep() || isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr,
                         CXXTypeidExpr, PseudoObjectExpr>(E))
    return {};
  llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  const auto *Broken = dyn_cast<RecoveryExpr>(E);
  if (Broken && recoverCall(Broken))
    return {};
  if (auto Sum = Broken ? recoverVoidArithmetic(Broken) : std::nullopt)
    return std::move(*Sum);
  Node Changed = make(Op::Forget, nullptr, {});
  for (const Stmt *Child : E->children())
    if (const auto *Part = dyn_cast_or_null<Expr>(Child))
      Changed.Kids.push_back(exposed(Part));
  if (!Changed.Kids.empty())
    emit(std::move(Changed));
  if (Broken)
    forgetDroppedNames(Broken);
  return {};
}

Node FunctionBuilder::castValue(const CastExpr *Cast) {
  const Expr *Operand = Cast->getSubExpr();
  auto As = [&](Node Pointer) {
    return make(Op::Cast, type(Cast->getType()), site(Cast),
                std::move(Pointer));
  };
  switch (Cast->getCastKind()) {
  case CK_ArrayToPointerDecay:
    return As(address(Operand));
  case CK_FunctionToPointerDecay:
  case CK_BuiltinFnToFnPtr:
    return address(Operand);
  case CK_NullToPointer:
    return integer(0, site(Cast));
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
    return baseAddress(value(Operand), Cast);
  case CK_IntegralToBoolean:
  case CK_PointerToBoolean:
    return negate(negate(value(Operand)));
  case CK_UserDefinedConversion:
    // HIP's threadIdx.x is an object that converts to its value.
    if (const auto *Call = dyn_cast<CXXMemberCallExpr>(Operand))
      if (const Expr *Object = Call->getImplicitObjectArgument())
        if (auto Coordinate = launchCoordinate(Object->IgnoreParenImpCasts()))
          return *Coordinate;
    return value(Operand);
  case CK_BitCast:
  case CK_IntegralToPointer:
  case CK_Dependent:
  case CK_LValueToRValue:
  case CK_NoOp:
  case CK_IntegralCast:
  case CK_PointerToIntegral:
  case CK_AddressSpaceConversion:
    if (Cast->getType()->isPointerType() &&
        (isa<ExplicitCastExpr>(Cast) || Cast->getCastKind() == CK_BitCast))
      return As(value(Operand));
    if (Cast->getCastKind() == CK_IntegralCast &&
        type(Cast->getType())->Size < type(Operand->getType())->Size)
      return As(value(Operand));
    return value(Operand);
  case CK_ToVoid:
    discard(Operand);
    return {};
  default:
    return make(Op::Unknown, type(Cast->getType()), {}, value(Operand));
  }
}

Node FunctionBuilder::unaryValue(const UnaryOperator *Unary) {
  const Expr *Operand = Unary->getSubExpr();
  switch (Unary->getOpcode()) {
  case UO_AddrOf:
    return make(Op::Cast, type(typeOf(Unary)), site(Unary), address(Operand));
  case UO_Plus:
  case UO_Extension:
    return value(Operand);
  case UO_Minus:
    return binary('-', integer(0), value(Operand), site(Unary));
  case UO_Not:
    return binary('-', integer(-1), value(Operand), site(Unary));
  case UO_LNot:
    return negate(value(Operand), site(Unary));
  case UO_PreInc:
  case UO_PreDec:
    return load(increment(Unary), typeOf(Operand), site(Unary));
  case UO_PostInc:
  case UO_PostDec:
    return increment(Unary);
  default:
    return unknown(Unary);
  }
}

Node FunctionBuilder::arithmetic(BinaryOperatorKind Kind, Node Left,
                                 QualType LeftType, const Expr *RightSide,
                                 Site At) {
  Node Right = value(RightSide);
  QualType RightType = typeOf(RightSide);
  if (LeftType->isFloatingType() || RightType->isFloatingType())
    return make(Op::Unknown, nullptr, {}, std::move(Left), std::move(Right));
  if (Kind == BO_Add && RightType->isPointerType()) {
    std::swap(Left, Right);
    std::swap(LeftType, RightType);
  }
  if (LeftType->isPointerType() && (Kind == BO_Add || Kind == BO_Sub)) {
    if (RightType->isPointerType())
      return make(Op::Unknown, nullptr, {}, std::move(Left), std::move(Right));
    if (Kind == BO_Sub)
      Right = binary('-', integer(0), std::move(Right));
    QualType Pointee = LeftType->getPointeeType();
    if (isOpaque(Pointee)) {
      Right = make(Op::Unknown, nullptr, {}, std::move(Right));
      Pointee = Context.VoidTy;
    }
    return make(Op::Index,
                type(Pointee->isVoidType() ? Context.CharTy : Pointee), At,
                std::move(Left), std::move(Right));
  }
  auto Apply = [&](char Operator) {
    Node Result = binary(Operator, std::move(Left), std::move(Right), At);
    // Both operands have been converted to the type that it is computed in.
    if (LeftType->isIntegerType())
      Result.Of = type(LeftType);
    return Result;
  };
  if (Kind == BO_GT || Kind == BO_LE)
    std::swap(Left, Right);
  switch (Kind) {
  case BO_Shl:
    return Apply('l');
  case BO_Shr:
    return Apply('r');
  case BO_LT:
  case BO_GT:
    return Apply('<');
  case BO_GE:
  case BO_LE:
    return negate(Apply('<'), At);
  case BO_NE:
    return negate(Apply('='), At);
  default:
    StringRef Spelling = BinaryOperator::getOpcodeStr(Kind);
    return Kind == BO_EQ || Spelling.size() == 1 ? Apply(Spelling[0]) : Node();
  }
}

Node FunctionBuilder::binaryValue(const BinaryOperator *Binary) {
  if (Binary->isAssignmentOp())
    return load(assign(Binary), typeOf(Binary->getLHS()), site(Binary));
  if (Binary->isCommaOp()) {
    discard(Binary->getLHS());
    return value(Binary->getRHS());
  }
  if (!Binary->isLogicalOp()) {
    if (isDamaged(Binary) && !typeOf(Binary->getLHS())->isPointerType())
      return onlyReads(Binary->getOpcode())
                 ? make(Op::Unknown, nullptr, {}, value(Binary->getLHS()),
                        value(Binary->getRHS()))
                 : unknown(Binary);
    Node Left = value(Binary->getLHS());
    return arithmetic(Binary->getOpcode(), std::move(Left),
                      typeOf(Binary->getLHS()), Binary->getRHS(), site(Binary));
  }
  Node Result = temporary(Context.BoolTy);
  auto Set = [&](int Truth) {
    return [&, Truth] { store(Result, type(Context.BoolTy), integer(Truth)); };
  };
  branch(condition(Binary), Set(1), Set(0));
  return load(Result, Context.BoolTy);
}

Node FunctionBuilder::condition(const Expr *E) {
  const Expr *Bare = E->IgnoreParenImpCasts();
  if (isTooDeep())
    return {};
  llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  if (const auto *Unary = dyn_cast<UnaryOperator>(Bare);
      Unary && Unary->getOpcode() == UO_LNot)
    return negate(condition(Unary->getSubExpr()));
  const auto *Logical = dyn_cast<BinaryOperator>(Bare);
  if (!Logical || !Logical->isLogicalOp())
    return value(E);

  bool IsAnd = Logical->getOpcode() == BO_LAnd;
  Node Left = condition(Logical->getLHS());
  Node Right;
  Node Effects =
      block([&] { Right = condition(Logical->getRHS()); }, /*Scoped=*/false);
  if (Effects.Kids.empty())
    return make(IsAnd ? Op::And : Op::Or, nullptr, {}, std::move(Left),
                std::move(Right));
  Node Result = temporary(Context.BoolTy);
  auto Set = [&](int Truth) {
    return [&, Truth] { store(Result, type(Context.BoolTy), integer(Truth)); };
  };
  branch(
      IsAnd ? std::move(Left) : negate(std::move(Left)),
      [&] {
        emit(std::move(Effects));
        branch(std::move(Right), Set(1), Set(0));
      },
      Set(!IsAnd));
  return load(Result, Context.BoolTy);
}

/// `cudaFree(p) != cudaSuccess` is a call there if any `operator!=` is in
/// sight.
static bool testsEnumInTemplate(const CXXOperatorCallExpr &Call) {
  return Call.isTypeDependent() &&
         llvm::is_contained({OO_EqualEqual, OO_ExclaimEqual},
                            Call.getOperator()) &&
         llvm::any_of(Call.arguments(), [](const Expr *Side) {
           return !Side->getType().isNull() &&
                  Side->getType()->isEnumeralType();
         });
}

Node FunctionBuilder::value(const Expr *E) {
  if (!E || isTooDeep())
    return {};
  llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  E = E->IgnoreParens();
  // A list of arguments for a constructor not yet chosen has no type.
  if (isa<RecoveryExpr>(E) || E->getType().isNull())
    return unknown(E);
  if (const auto *Full = dyn_cast<FullExpr>(E))
    return value(Full->getSubExpr());
  if (const auto *Replaced = dyn_cast<SubstNonTypeTemplateParmExpr>(E)) {
    llvm::SaveAndRestore Definition(Inlined, Inlined + 1);
    return Shared.Errors.hidesValue(E) ? Node()
                                       : value(Replaced->getReplacement());
  }
  if (const auto *Literal = dyn_cast<IntegerLiteral>(E))
    return literal(Literal);
  if (auto Known = constant(E))
    return std::move(*Known);
  if (auto Coordinate = launchCoordinate(E))
    return std::move(*Coordinate);
  if (isa<CXXNullPtrLiteralExpr, GNUNullExpr, ImplicitValueInitExpr,
          CXXScalarValueInitExpr>(E))
    return integer(0, site(E));
  if (std::optional<int64_t> Answer = libraryConstant(E))
    return Shared.Errors.hidesValue(E) ? Node() : integer(*Answer, site(E));
  if (const auto *Trait = dyn_cast<UnaryExprOrTypeTraitExpr>(E);
      Trait && Trait->getKind() == UETT_SizeOf)
    return sizeOf(Trait->getTypeOfArgument(), site(E));
  if (const auto *Choice = dyn_cast<ConditionalOperator>(E);
      Choice && !typeOf(E)->isRecordType()) {
    // By value even for lvalues, so that constants in the arms stay known.
    Node Result = temporary(typeOf(E));
    auto Arm = [&](const Expr *Side) {
      return [&, Side] { store(Result, type(typeOf(E)), value(Side)); };
    };
    branch(condition(Choice->getCond()), Arm(Choice->getTrueExpr()),
           Arm(Choice->getFalseExpr()));
    return load(Result, typeOf(E), site(E));
  }
  if (const auto *Cast = dyn_cast<CastExpr>(E);
      Cast && !E->getType()->isRecordType() &&
      (E->isPRValue() || Cast->getCastKind() == CK_NoOp))
    return castValue(Cast);
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(E))
    return value(Temporary->getSubExpr());
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return binaryValue(Binary);
  if (const auto *Test = dyn_cast<CXXOperatorCallExpr>(E);
      Test && testsEnumInTemplate(*Test))
    return arithmetic(BinaryOperator::getOverloadedOpcode(Test->getOperator()),
                      value(Test->getArg(0)), typeOf(Test->getArg(0)),
                      Test->getArg(1), site(E));
  if (const auto *Unary = dyn_cast<UnaryOperator>(E);
      Unary && Unary->getOpcode() != UO_Deref)
    return unaryValue(Unary);
  if (E->isGLValue() ||
      isa<CallExpr, UnaryOperator, MemberExpr, VAArgExpr, CXXDefaultArgExpr,
          CXXDefaultInitExpr>(E) ||
      typeOf(E)->isRecordType())
    return load(address(E), typeOf(E), site(E));
  if (isa<CXXThisExpr>(E))
    return self();
  if (const auto *New = dyn_cast<CXXNewExpr>(E))
    return allocate(New);
  if (const auto *List = dyn_cast<InitListExpr>(E))
    return List->getNumInits() ? value(List->getInit(0)) : integer(0, site(E));
  if (const auto *Statements = dyn_cast<StmtExpr>(E)) {
    statement(Statements->getSubStmt());
    return {};
  }
  if (isa<CXXThrowExpr>(E)) {
    emit(make(Op::Stop, nullptr, {}));
    return {};
  }
  if (const auto *Delete = dyn_cast<CXXDeleteExpr>(E)) {
    deleteObject(Delete);
    return {};
  }
  if (std::optional<int64_t> Known = evaluate(E, Context))
    return Shared.Errors.hidesValue(E) ? Node() : integer(*Known, site(E));
  return unknown(E);
}

void FunctionBuilder::discard(const Expr *E) {
  E = E->IgnoreParens();
  if (const auto *Full = dyn_cast<FullExpr>(E))
    return discard(Full->getSubExpr());
  const auto *Binary = dyn_cast<BinaryOperator>(E);
  if (const auto *Unary = dyn_cast<UnaryOperator>(E);
      Unary && Unary->isIncrementDecrementOp())
    increment(Unary);
  else if (Binary && Binary->isAssignmentOp())
    assign(Binary);
  else if (isa<CallExpr>(E) || E->isGLValue())
    address(E);
  else
    emit(make(Op::Use, nullptr, {}, value(E)));
}

} // namespace cudatidy::lowering
