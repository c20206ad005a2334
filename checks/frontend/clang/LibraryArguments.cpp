// What the arguments of library calls mean beyond their values.
#include "frontend/clang/FunctionBuilder.h"

using namespace clang;

namespace cudatidy::lowering {

/// Whether \p E is 0.0, or a variable that starts as that.
static bool isFloatingZero(const Expr *E, const ASTContext &Context) {
  const auto *Name = dyn_cast<DeclRefExpr>(E);
  if (const auto *Var = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
      Var && !isa<ParmVarDecl>(Var) && Var->hasInit())
    E = Var->getInit();
  llvm::APFloat Number(0.0);
  return !E->isValueDependent() && E->getType()->isRealFloatingType() &&
         E->EvaluateAsFloat(Number, Context) && Number.isPosZero();
}

std::optional<Node> FunctionBuilder::oddArgument(const api::Function &Row,
                                                 unsigned Position,
                                                 const Expr *Arg) {
  if (Position >= Row.Roles.size())
    return std::nullopt;
  const Expr *Bare = Arg->IgnoreParenImpCasts();
  if (Row.takesSymbol(Row.Roles[Position]) &&
      isa<StringLiteral>(Arg->IgnoreParenCasts()))
    return make(Op::Cast, type(Context.getPointerType(Context.CharTy)),
                site(Arg), temporary(Arg->IgnoreParenCasts()->getType()));
  if (Row.Roles[Position] != api::Role::Value ||
      !typeOf(Bare)->isRealFloatingType())
    return std::nullopt;
  if (isFloatingZero(Bare, Context))
    return integer(0, site(Arg));
  return make(Op::Unknown, type(Bare->getType()), site(Arg), value(Bare));
}

void FunctionBuilder::noteLengths(StringRef Name, const FunctionDecl *Callee,
                                  Arguments Args, Site At,
                                  llvm::function_ref<Node(size_t)> ValueOf) {
  auto Find = [&](StringRef Parameter) -> std::optional<size_t> {
    if (size_t Number; !Parameter.getAsInteger(10, Number))
      return Number < Args.size() ? std::optional(Number) : std::nullopt;
    for (size_t I = 0; Callee && !Parameter.empty() && I < Args.size() &&
                       I < Callee->getNumParams();
         ++I)
      if (Callee->getParamDecl(I)->getName() == Parameter)
        return I;
    return std::nullopt;
  };
  for (const api::Length &Row : api::lengths()) {
    if (!Name.starts_with(Row.Prefix) || Find(Row.Unless))
      continue;
    std::optional<size_t> Memory = Find(Row.Memory), Count = Find(Row.Count),
                          Datatype = Find(Row.Datatype);
    QualType Given = Memory ? typeOf(Args[*Memory]) : QualType();
    if (Memory ? !Given->isPointerType() && !Given->isArrayType() &&
                     !Given->isIntegerType()
               : !Row.Memory.empty())
      continue;
    if (!Count || !typeOf(Args[*Count])->isIntegerType())
      continue;

    api::Unit Counts = Row.Counts;
    Node Element;
    if (!Row.Datatype.empty()) {
      unsigned Bytes =
          Datatype ? api::datatypeBytes(site(Args[*Datatype]).text()) : 0;
      if (!Bytes)
        continue;
      Counts = Bytes == 1 ? api::Unit::Bytes : Counts;
      Element = integer(Bytes);
    } else if (Memory) {
      callRow(api::touchRow(Counts), Name, At, {},
              {ValueOf(*Memory), ValueOf(*Count)});
      if (Given->isPointerType())
        Element = sizeOf(Given->getPointeeType(), {});
    }
    callRow(api::countRow(Counts), Name, At, {},
            {Memory ? ValueOf(*Memory) : Node(), ValueOf(*Count),
             std::move(Element)});
  }
}

bool FunctionBuilder::launchWithConfig(const FunctionDecl *Callee,
                                       Arguments Args, const Expr *Call) {
  if (Callee->getName() != "cudaLaunchKernelEx" || Args.size() < 2)
    return false;
  const Expr *Written = Args[1]->IgnoreParenImpCasts();
  if (const auto *Address = dyn_cast<UnaryOperator>(Written))
    Written = Address->getSubExpr()->IgnoreParenImpCasts();
  const auto *Name = dyn_cast<DeclRefExpr>(Written);
  const auto *Kernel = Name ? dyn_cast<FunctionDecl>(Name->getDecl()) : nullptr;
  const RecordDecl *Config = typeOf(Args[0])->getPointeeCXXRecordDecl();
  if (!Kernel || !Config || Kernel->getNumParams() != Args.size() - 2)
    return false;

  Node Held = temporary(typeOf(Args[0]));
  store(Held, type(typeOf(Args[0])), value(Args[0]));
  Node Launch =
      make(Op::Launch, type(Context.VoidTy), site(Call), Node(), Node());
  Launch.Name = Shared.key(Kernel);
  Shared.require(Kernel);
  for (auto [Arg, Parameter] :
       llvm::zip(Args.drop_front(2), Kernel->parameters()))
    Launch.Kids.push_back(looseArgument(Arg, Parameter->getType()));
  for (StringRef Setting :
       {"gridDim", "blockDim", "dynamicSmemBytes", "stream"}) {
    Node &Kid = Launch.Kids.emplace_back();
    for (const FieldDecl *Field : Config->fields()) {
      if (Field->getName() != Setting)
        continue;
      Kid = fieldAddress(load(Held, typeOf(Args[0])), Field);
      if (!Field->getType()->isRecordType())
        Kid = load(std::move(Kid), Field->getType());
    }
  }
  emit(std::move(Launch));
  return true;
}

} // namespace cudatidy::lowering
