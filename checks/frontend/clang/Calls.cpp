// Calls, launches, constructors and `new`.
#include "frontend/clang/FunctionBuilder.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cudatidy::lowering {

static StringRef tagName(QualType T) {
  const TagDecl *Tag = T->getAsTagDecl();
  if (Tag && !Tag->getIdentifier() && Tag->getTypedefNameForAnonDecl())
    return Tag->getTypedefNameForAnonDecl()->getName();
  return Tag && Tag->getIdentifier() ? Tag->getName() : "";
}

static bool isReadOnly(QualType Parameter) {
  if (!Parameter->isPointerType() && !Parameter->isReferenceType())
    return true;
  return Parameter->getPointeeType().isConstQualified();
}

Node FunctionBuilder::argument(const Expr *Arg, const FunctionDecl *Callee,
                               unsigned Position) {
  // Outside templates, exactly the arguments bound to references are glvalues.
  bool Refers = Arg->isGLValue();
  if (F.IsTemplate && Callee && Position < Callee->getNumParams()) {
    const QualType Wanted = Callee->getParamDecl(Position)->getType();
    // Only an instance would have the object's conversion.
    if (typeOf(Arg)->isRecordType() && Wanted->isScalarType())
      return unknown(Arg);
    Refers = Wanted->isReferenceType();
  }
  if (!Refers && !typeOf(Arg)->isRecordType())
    return value(Arg);
  return make(Op::Cast, type(Context.getPointerType(typeOf(Arg))), site(Arg),
              address(Arg));
}

void FunctionBuilder::callRow(const api::Function &Row, StringRef Name, Site At,
                              Node Result, std::vector<Node> Args) {
  Node Statement = make(Op::Unknown, nullptr, Braced ? site(Braced) : Site());
  Node Call =
      with(make(Op::Api, nullptr, At, std::move(Result), std::move(Statement)),
           &Row - api::functions().data(), Shared.M.save(Name));
  llvm::move(Args, std::back_inserter(Call.Kids));
  emit(std::move(Call));
}

void FunctionBuilder::assumeSuccess(const FunctionDecl *Callee,
                                    const Node &Result) {
  QualType Status = Callee->getReturnType();
  if (api::reportsSuccess(Shared.name(Callee), tagName(Status)))
    store(Result, type(Status), integer(0));
}

bool FunctionBuilder::callTable(StringRef Name, const FunctionDecl *Callee,
                                Arguments Args, const Expr *Call,
                                const Node &Result) {
  const api::Function *Row = api::findFunction(Name, Args.size());
  if (!Row && Name.starts_with("surf"))
    Row = api::findFunction(Name, 3);
  if (!Row)
    return false;
  std::vector<Node> Values;
  for (auto [Position, Arg] : llvm::enumerate(Args)) {
    std::optional<Node> Odd = oddArgument(*Row, Position, Arg);
    Values.push_back(Odd ? std::move(*Odd) : argument(Arg, Callee, Position));
  }
  if (Row->Does == api::Action::Surface) {
    QualType Texel = Call->getType();
    if (Texel->isVoidType() && !Args.empty()) {
      Texel = typeOf(Args[0]);
      if (Texel->isPointerType())
        Texel = Texel->getPointeeType();
      emit(make(Op::Forget, nullptr, {}, std::move(Values.front())));
      Values.erase(Values.begin());
    }
    Values.insert(Values.begin(), sizeOf(Texel, {}));
  }
  callRow(*Row, api::plainName(Name), site(Call), Result, std::move(Values));
  Output->back().Of = type(Callee->getReturnType());
  return true;
}

void FunctionBuilder::callCode(Node Call, const FunctionDecl *Callee,
                               Arguments Args,
                               const api::Signature *Described) {
  Node Memory;
  for (auto [Position, Arg] : llvm::enumerate(Args)) {
    const ParmVarDecl *Parameter = Callee && Position < Callee->getNumParams()
                                       ? Callee->getParamDecl(Position)
                                       : nullptr;
    size_t Bit = ir::CallReadOnlyShift + Call.Kids.size() - 2;
    if (Parameter && isReadOnly(Parameter->getType()) && Bit < 63)
      Call.Value |= int64_t(1) << Bit;
    const Node &Value = Call.Kids.emplace_back(argument(Arg, Callee, Position));
    if (!Parameter)
      continue;
    StringRef Name = Shared.name(Callee);
    Declared Said = Described && Position < Described->Parameters.size()
                        ? declaredBy(Described->Parameters[Position])
                        : annotationOf(Parameter);
    if (Parameter->getType()->isPointerType()) {
      checkDeclared({api::Unit::Unknown, Said.Space}, Name, Call.At, {}, Value);
      Memory = Value;
      continue;
    }
    if (const auto *Row = api::findStep(Name, Parameter->getName());
        Row && Shared.isLibrary(Callee) && Memory.Kind != Op::Unknown)
      callRow(*Row, Name, Call.At, {}, {Memory, Value});
    // With a body in sight, what the function does speaks for itself as well.
    if (!Parameter->getType()->isReferenceType())
      checkDeclared({Said.Unit}, Name, Call.At, Memory, Value);
  }
  if (Callee && !(Call.Value & ir::CallVirtual)) {
    Call.Name = Shared.key(Callee);
    Shared.require(Callee);
  }
  if (Callee && Shared.isLibrary(Callee)) {
    Call.Value |= ir::CallLibrary;
    llvm::ArrayRef<Node> Given =
        llvm::ArrayRef(Call.Kids).take_back(Args.size());
    noteLengths(Shared.name(Callee), Callee, Args, Call.At, [&](size_t I) {
      bool ByReference = I < Callee->getNumParams() &&
                         Callee->getParamDecl(I)->getType()->isReferenceType();
      return ByReference ? load(Given[I], typeOf(Args[I])) : Given[I];
    });
  }
  emit(std::move(Call));
}

void FunctionBuilder::call(const CallExpr *Call, const Node &Result) {
  Arguments Args(Call->getArgs(), Call->getNumArgs());
  const Expr *Target = Call->getCallee()->IgnoreParenImpCasts();
  const FunctionDecl *Callee = calleeOf(Call);
  if (isDamaged(Call))
    return callDamaged(Call, Target, Args, Result);
  if ((Callee && Callee->isInvalidDecl()) ||
      (!Callee && Call->isTypeDependent())) {
    unknown(Call);
    emit(make(Op::Forget, nullptr, {}, Result));
    return;
  }
  const ir::Type *ResultType =
      type(Call->isGLValue() ? Context.getPointerType(Call->getType())
                             : Call->getType());
  Node Code = make(Op::Call, ResultType, site(Call), Result,
                   Callee ? Node() : pointerTarget(Call->getCallee()));

  if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(Call)) {
    const CallExpr *Shape = Launch->getConfig();
    bool Known = Shape && Shape->getNumArgs() >= 2 && !Shape->isTypeDependent();
    std::array<Node, 4> Settings;
    for (unsigned I = 0; Known && I < std::min(Shape->getNumArgs(), 4U); ++I)
      Settings[I] = I < 2 ? address(Shape->getArg(I)) : value(Shape->getArg(I));
    Code.Kind = Op::Launch;
    callCode(std::move(Code), Callee, Args);
    llvm::move(Settings, std::back_inserter(Output->back().Kids));
    return;
  }

  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  const auto *Member = dyn_cast<MemberExpr>(Target);
  std::optional<Instance> Known;
  bool IsOperator = isa<CXXOperatorCallExpr>(Call);
  if (Method && Method->isImplicitObjectMemberFunction() &&
      (Member || IsOperator)) {
    const Expr *Object = IsOperator ? Args.front() : Member->getBase();
    Args = Args.drop_front(IsOperator);
    Known = instanceOf(Object);
    bool Assigns = Method->isCopyAssignmentOperator() ||
                   Method->isMoveAssignmentOperator();
    if (Known && !Assigns &&
        callDescribed(Method, Known, Args, Call, Result,
                      label(Object->IgnoreParenImpCasts())))
      return;
    Node This = Known                             ? Known->Address
                : typeOf(Object)->isPointerType() ? value(Object)
                                                  : address(Object);
    if (Assigns &&
        (Method->isDefaulted() || Known || isTuple(Method->getParent()))) {
      if (IsOperator)
        copyAssign(This, Object, Args[0], Call);
      else
        emit(make(Op::Forget, nullptr, {}, This));
      store(Result, ResultType, std::move(This));
      return;
    }
    Code.Kids.push_back(std::move(This));
    if (Method->isConst())
      Code.Value |= ir::CallGetter | 1 << ir::CallReadOnlyShift;
    if (Method->isVirtual() && !Method->hasAttr<FinalAttr>() &&
        !(Member && Member->hasQualifier())) {
      Code.Value |= ir::CallVirtual;
      Code.Name = Shared.slot(Method);
    }
  } else if (Callee &&
             callDescribed(Callee, std::nullopt, Args, Call, Result)) {
    return;
  } else if (Callee && Callee->getIdentifier() &&
             Shared.isLibrary(Callee->getCanonicalDecl())) {
    if (callStandardFunction(Callee, Args, Call, Result) ||
        launchWithConfig(Callee, Args, Call) ||
        callLoader(Callee->getName(), Args, Result) ||
        callTable(Callee->getName(), Callee, Args, Call, Result)) {
      assumeSuccess(Callee, Result);
      return;
    }
  }

  const api::Signature *Row =
      !Callee ? nullptr
      : Known ? Shared.Library.member(*Known->Class, Callee, Args)
              : Shared.Library.function(Callee, Args);
  if (Callee && Call->isPRValue())
    Code.Of = Shared.declaredType(Call->getType(), Row ? declaredBy(Row->Does)
                                                       : annotationOf(Callee));
  callCode(std::move(Code), Callee, Args, Row);
  // The user's code changes fields, which are not the slots.
  if (Known && !Method->isConst() && !Shared.isLibrary(Method))
    emit(make(Op::Forget, nullptr, {}, Known->Address));
  if (Callee && Callee->isNoReturn())
    emit(make(Op::Stop, nullptr, {}));
  else if (Callee && Shared.isLibrary(Callee))
    assumeSuccess(Callee, Result);
}

void FunctionBuilder::construct(const Node &Target,
                                const CXXConstructExpr *Construct,
                                StringRef Label, Site At) {
  const CXXConstructorDecl *Constructor = Construct->getConstructor();
  Arguments Args(Construct->getArgs(), Construct->getNumArgs());
  QualType T = Construct->getType();
  if (!At)
    At = site(Construct);
  At.Editable = false;
  if (Construct->requiresZeroInitialization())
    emit(with(make(Op::Clear, type(T), At, Target), 0, Label));
  if (Constructor->isTrivial() && Args.empty())
    return;
  if (T->isArrayType()) {
    emit(make(Op::Forget, nullptr, {}, Target));
    return;
  }
  std::optional<Instance> Known = instanceAt(Target, T);
  if (Constructor->isCopyOrMoveConstructor() &&
      (Constructor->isDefaulted() || Construct->isElidable() || Known ||
       isTuple(Constructor->getParent()))) {
    emit(with(make(Op::Copy, type(T), At, Target, address(Args[0])), 0, Label));
    return;
  }
  if (Known && callDescribed(Constructor, Known, Args, Construct, {}, Label))
    return;
  if (Known || Shared.isLibrary(Constructor)) {
    if (constructStandard(Target, Construct))
      return;
    emit(make(Op::Forget, nullptr, {}, Target));
    std::string Class = Constructor->getParent()->getQualifiedNameAsString();
    if (Args.size() >= 2 && Args[Args.size() - 2]->getType()->isPointerType() &&
        callTable(Class, Constructor, Args, Construct, {}))
      return;
  }
  callCode(make(Op::Call, type(Context.VoidTy), site(Construct), Node(), Node(),
                Target),
           Constructor, Args);
}

Node FunctionBuilder::allocate(const CXXNewExpr *New) {
  QualType T = New->getAllocatedType();
  if (New->getNumPlacementArgs() &&
      !New->getPlacementArg(0)->getType()->isRecordType())
    return unknown(New);
  Node Bytes = sizeOf(T, site(New));
  if (std::optional<const Expr *> Count = New->getArraySize())
    Bytes = binary('*', value(*Count), std::move(Bytes), site(New));
  // A class or the program may take its memory from cudaMallocManaged.
  const FunctionDecl *Allocator = New->getOperatorNew();
  bool Plain =
      Allocator && Allocator->isReplaceableGlobalAllocationFunction() &&
      !Allocator->hasBody() && !F.IsDevice && !Shared.Errors.hidesSize(T);
  Node Result = temporary(New->getType());
  emit(with(make(Op::New, type(T), site(New), Result, std::move(Bytes)),
            int64_t(Plain ? api::Space::Host : api::Space::Unknown)));
  Node Address = load(Result, New->getType());
  if (New->hasInitializer() && !New->isArray())
    initialize(Address, T, New->getInitializer());
  return Address;
}

} // namespace cudatidy::lowering
