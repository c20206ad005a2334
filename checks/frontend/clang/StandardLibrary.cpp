// What library helpers do, in place of their code.
#include "frontend/clang/FunctionBuilder.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace cudatidy::lowering {

static bool isInteger(const Expr *E) {
  return E->getType()->isIntegralOrEnumerationType();
}

static bool isOneOf(StringRef Name, std::initializer_list<StringRef> Names) {
  return llvm::is_contained(Names, Name);
}

bool FunctionBuilder::fillTuple(const Node &Target, QualType T,
                                Arguments Args) {
  const ir::Type *Of = type(T);
  // A pair may have an empty base.
  if (!isTuple(T->getAsRecordDecl()) || Args.size() < 2 ||
      size_t(llvm::count_if(Of->Fields, [](const ir::Field &Each) {
        return !Each.Name.empty();
      })) != Args.size())
    return false;
  emit(make(Op::Forget, nullptr, {}, Target));
  for (auto [Number, Arg] : llvm::enumerate(Args)) {
    unsigned Field = Of->Fields.size() - Args.size() + Number;
    const ir::Type *Part = Of->Fields[Field].Of;
    if (Part->isScalar() && Part->Kind == type(Arg->getType())->Kind)
      store(member(Target, Of, Field), Part, value(Arg));
    else if (Part == type(Arg->getType()))
      emit(make(Op::Copy, Part, {}, member(Target, Of, Field), address(Arg)));
    else
      emit(make(Op::Forget, nullptr, {}, address(Arg)));
  }
  return true;
}

bool FunctionBuilder::constructStandard(const Node &Target,
                                        const CXXConstructExpr *Construct) {
  const CXXRecordDecl *Class = Construct->getConstructor()->getParent();
  Arguments Args(Construct->getArgs(), Construct->getNumArgs());
  if (fillTuple(Target, Construct->getType(), Args))
    return true;
  if (Class->getName() == "dim3" && Args.size() == 3) {
    initializeList(Target, Construct->getType(), Args, nullptr, {}, {});
    return true;
  }
  return false;
}

bool FunctionBuilder::callMemoryFunction(StringRef Name, Arguments Args,
                                         const Expr *Call) {
  Name.consume_front("__builtin_");
  if (Args.size() < 2 || !isOneOf(Name, {"memset", "bzero", "memcpy"}))
    return false;
  const Expr *Object = Args[0]->IgnoreParenCasts();
  if (const auto *Unary = dyn_cast<UnaryOperator>(Object))
    Object = Unary->getSubExpr();
  Node Target = value(Args[0]);
  Node Second = Name == "bzero" ? integer(0) : value(Args[1]);
  Node Bytes = value(Args.back());
  for (const Node *Memory : {&Target, &Second})
    if (Bytes.Kind != Op::SizeOf && (Memory == &Target || Name == "memcpy"))
      callRow(api::touchRow(api::Unit::Bytes), Name, site(Call), {},
              {*Memory, Bytes});
  if (Name == "memcpy")
    callRow(api::hostUseRow(/*Writes=*/false), Name, site(Call), {},
            {Second, Bytes});
  callRow(api::hostUseRow(/*Writes=*/true), Name, site(Call), {},
          {Target, Bytes});
  if (Name == "memcpy" && Bytes.Kind == Op::SizeOf)
    emit(make(Op::Copy, Bytes.Of, {}, std::move(Target), std::move(Second)));
  else if (Name != "memcpy" && Second.Kind == Op::Integer && !Second.Value)
    emit(with(make(Op::Clear, nullptr, site(Call), std::move(Target),
                   std::move(Bytes)),
              0, label(Object)));
  else
    emit(make(
        Op::Forget, nullptr, {}, std::move(Target),
        make(Op::Unknown, nullptr, {}, std::move(Second), std::move(Bytes))));
  return true;
}

std::optional<int64_t> FunctionBuilder::libraryConstant(const Expr *E) {
  const auto *Call = dyn_cast<CallExpr>(E);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  if (!Callee || Call->isInstantiationDependent() || !isInteger(Call) ||
      !Shared.isLibrary(Callee))
    return std::nullopt;
  OverloadedOperatorKind Operator = Callee->getOverloadedOperator();
  if (Operator == OO_EqualEqual || Operator == OO_ExclaimEqual) {
    QualType Types[2];
    for (auto [T, Arg] : llvm::zip(Types, Call->arguments()))
      if (const auto *Id = dyn_cast<CXXTypeidExpr>(Arg->IgnoreParenImpCasts());
          Id && !Id->isPotentiallyEvaluated())
        T = Id->isTypeOperand() ? Id->getTypeOperand(Context)
                                : Id->getExprOperand()->getType();
    if (!Types[0].isNull() && !Types[1].isNull())
      return Context.hasSameUnqualifiedType(Types[0], Types[1]) ==
             (Operator == OO_EqualEqual);
  }
  Expr::EvalResult Result;
  if (Callee->isConstexpr() && !Call->getNumArgs() &&
      Call->EvaluateAsInt(Result, Context))
    return Result.Val.getInt().tryExtValue();
  return std::nullopt;
}

bool FunctionBuilder::callStandardFunction(const FunctionDecl *Callee,
                                           Arguments Args, const Expr *Call,
                                           const Node &Result) {
  StringRef Name = Callee->getName();
  QualType T = Call->getType();
  auto Yield = [&](Node Value) {
    store(Result, F.Locals[Result.Value].Of, std::move(Value));
    return true;
  };
  if (Call->isTypeDependent())
    return false;
  if (callMemoryFunction(Name, Args, Call)) {
    emit(make(Op::Forget, nullptr, {}, Result));
    return true;
  }

  char Operator = llvm::StringSwitch<char>(Name.ltrim("_").ltrim("ul"))
                      .Case("min", 'm')
                      .Case("max", 'M')
                      .Default(Name.ends_with("mul24") ? '*' : 0);
  if (Operator && Args.size() == 2 && isInteger(Args[0]) &&
      isInteger(Args[1])) {
    Node Left = value(Args[0]);
    Node Value = binary(Operator, std::move(Left), value(Args[1]), site(Call));
    if (!Call->isGLValue())
      return Yield(std::move(Value));
    Node Held = temporary(T);
    store(Held, type(T), std::move(Value));
    return Yield(std::move(Held));
  }
  if (Name == "__builtin_expect")
    return Yield(value(Args[0]));
  if (Name == "__ldg" && Args.size() == 1 && !T->isRecordType())
    return Yield(load(value(Args[0]), T, site(Call)));

  if (const RecordDecl *Record = T->getAsRecordDecl();
      Record && Record->getIdentifier() && !Record->isInStdNamespace() &&
      api::buildsItsResult(Name, Record->getName())) {
    const ir::Type *Of = type(T);
    const TemplateArgumentList *Types = Callee->getTemplateSpecializationArgs();
    if (Args.size() == Of->Fields.size()) {
      initializeList(Result, T, Args, nullptr, {}, site(Call));
      return true;
    }
    if (Args.empty() && Types && Types->size() == 1 &&
        Types->get(0).getKind() == TemplateArgument::Type) {
      // A channel for each component of the texel type.
      const ir::Type *Texel = type(Types->get(0).getAsType());
      size_t Channels = std::clamp<size_t>(Texel->Fields.size(), 1, 4);
      emit(make(Op::Forget, nullptr, {}, Result));
      for (unsigned I = 0; Texel->Size && I < 4; ++I)
        store(member(Result, Of, I), type(Context.IntTy),
              integer(I < Channels ? 8 * Texel->Size / Channels : 0));
      return true;
    }
  }

  if (!Callee->isInStdNamespace())
    return false;
  if (isOneOf(Name, {"move", "forward", "addressof", "as_const"}) &&
      Args.size() == 1)
    return Yield(address(Args[0]));
  if (Name == "invoke" && !Args.empty() && Call->isPRValue() &&
      (Args[0]->getType()->isFunctionType() ||
       Args[0]->getType()->isFunctionPointerType()))
    return invoke(Args[0], Args.drop_front(), Call, Result);
  if (isOneOf(Name, {"make_pair", "make_tuple"}))
    return fillTuple(Result, T, Args);
  if (const TemplateArgumentList *Which =
          Callee->getTemplateSpecializationArgs();
      Name == "get" && Args.size() == 1 && Which &&
      Which->get(0).getKind() == TemplateArgument::Integral &&
      isTuple(Args[0]->getType()->getAsRecordDecl())) {
    const ir::Type *Of = type(Args[0]->getType());
    size_t Bases = llvm::count_if(
        Of->Fields, [](const ir::Field &Each) { return Each.Name.empty(); });
    return Yield(member(address(Args[0]), Of,
                        Bases + Which->get(0).getAsIntegral().getZExtValue()));
  }
  if (Name == "exchange" && Args.size() == 2 && T->isScalarType()) {
    Node Target = address(Args[0]);
    Node New = temporary(T);
    store(New, type(T), value(Args[1]));
    Yield(load(Target, T));
    store(Target, type(T), load(New, T));
    return true;
  }
  if (Name == "swap" && Args.size() == 2) {
    const ir::Type *Of = type(Args[0]->getType());
    Node Left = address(Args[0]);
    Node Right = address(Args[1]);
    Node Held = temporary(Args[0]->getType());
    emit(make(Op::Copy, Of, {}, Held, Left));
    emit(make(Op::Copy, Of, {}, Left, Right));
    emit(make(Op::Copy, Of, {}, Right, Held));
    return true;
  }
  return false;
}

} // namespace cudatidy::lowering
