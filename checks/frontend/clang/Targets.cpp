// Which function a call runs, where it is not called by its own name.
#include "frontend/clang/FunctionBuilder.h"

using namespace clang;

namespace cudatidy::lowering {

/// The one function that a name in a template can mean, or the first if all
/// are overloads from a library.
static const FunctionDecl *resolve(const UnresolvedLookupExpr *Names,
                                   ModuleBuilder &Shared) {
  if (!Names->getNumDecls())
    return nullptr;
  const NamedDecl *First = (*Names->decls_begin())->getUnderlyingDecl();
  if (Names->getNumDecls() > 1 &&
      !(Shared.isLibrary(First) && First->getIdentifier() &&
        api::isKnownFunction(First->getName())))
    return nullptr;
  return First->getAsFunction();
}

const FunctionDecl *FunctionBuilder::calleeOf(const CallExpr *Call) {
  if (const FunctionDecl *Direct = Call->getDirectCallee())
    return Direct;
  const Expr *Target = Call->getCallee()->IgnoreParenImpCasts();
  // An operator that is in sight of a template is seldom the one that it means.
  if (const auto *Names = dyn_cast<UnresolvedLookupExpr>(Target))
    return isa<CXXOperatorCallExpr>(Call) ? nullptr : resolve(Names, Shared);
  // `constexpr auto gpuMemcpy = cudaMemcpy;`
  Expr::EvalResult Constant;
  const Expr *Pointer = Call->getCallee();
  if (Pointer->isInstantiationDependent() ||
      !Pointer->getType()->isFunctionPointerType() ||
      !Pointer->EvaluateAsRValue(Constant, Context) ||
      Constant.HasSideEffects || !Constant.Val.isLValue())
    return nullptr;
  const auto *Function = dyn_cast_or_null<FunctionDecl>(
      Constant.Val.getLValueBase().dyn_cast<const ValueDecl *>());
  return Function && Function->getNumParams() == Call->getNumArgs() ? Function
                                                                    : nullptr;
}

Node FunctionBuilder::functionAddress(const FunctionDecl *Function, Site At) {
  if (Function->getIdentifier() && !isa<CXXMethodDecl>(Function) &&
      Shared.isLibrary(Function->getCanonicalDecl()))
    if (std::optional<Node> Row = rowAddress(Function->getName(), At))
      return *Row;
  Shared.require(Function);
  return with(make(Op::Function, nullptr, At), 0, Shared.key(Function));
}

std::optional<Node> FunctionBuilder::rowAddress(StringRef Name, Site At) {
  if (!api::isKnownFunction(Name))
    return std::nullopt;
  return with(make(Op::Function, nullptr, At), 0,
              Shared.M.save(api::plainName(Name)));
}

Node FunctionBuilder::pointerTarget(const Expr *Callee) {
  const Expr *Bare = Callee->IgnoreParenImpCasts();
  if (const auto *Star = dyn_cast<UnaryOperator>(Bare))
    Bare = Star->getSubExpr()->IgnoreParenImpCasts();
  const ValueDecl *Holder = nullptr;
  if (const auto *Name = dyn_cast<DeclRefExpr>(Bare))
    Holder = Name->getDecl();
  else if (const auto *Member = dyn_cast<MemberExpr>(Bare))
    Holder = Member->getMemberDecl();
  std::optional<Node> Row = Holder && Holder->getIdentifier()
                                ? rowAddress(Holder->getName(), site(Callee))
                                : std::nullopt;
  return Row ? std::move(*Row) : value(Callee);
}

bool FunctionBuilder::invoke(const Expr *Target, Arguments Args,
                             const Expr *Call, const Node &Result) {
  QualType T = Target->getType();
  const auto *Prototype = (T->isPointerType() ? T->getPointeeType() : T)
                              ->getAs<FunctionProtoType>();
  if (!Prototype || Prototype->getNumParams() != Args.size())
    return false;
  Node Code = make(Op::Call, type(Call->getType()), site(Call), Result,
                   T->isPointerType() ? value(Target) : address(Target));
  for (auto [Arg, Wanted] : llvm::zip(Args, Prototype->param_types()))
    Code.Kids.push_back(looseArgument(Arg, Wanted));
  emit(std::move(Code));
  return true;
}

bool FunctionBuilder::callLoader(StringRef Name, Arguments Args,
                                 const Node &Result) {
  constexpr int Returned = -1;
  static constexpr struct {
    llvm::StringLiteral Name;
    unsigned Symbol;
    int Out;
  } Loaders[] = {{"dlsym", 1, Returned},
                 {"dlvsym", 1, Returned},
                 {"GetProcAddress", 1, Returned},
                 {"cuGetProcAddress", 0, 1},
                 {"cudaGetDriverEntryPoint", 0, 1},
                 {"cudaGetDriverEntryPointByVersion", 0, 1},
                 {"hipGetProcAddress", 0, 1}};
  const auto *Loader = llvm::find_if(Loaders, [&](const auto &Each) {
    return Each.Name == api::plainName(Name);
  });
  if (Loader == std::end(Loaders) || Args.size() < 2)
    return false;
  // A string that spells a row's name is lowered as that function's address, so
  // it may come through the program's own helpers.
  const Expr *Symbol = Args[Loader->Symbol]->IgnoreParenImpCasts();
  const auto *Variable = dyn_cast<DeclRefExpr>(Symbol);
  if (!isa<StringLiteral>(Symbol) &&
      !(Variable && isa<ParmVarDecl>(Variable->getDecl())))
    return false;
  const ir::Type *Pointer = type(Context.VoidPtrTy);
  if (Loader->Out == Returned) {
    store(Result, Pointer, value(Args[Loader->Symbol]));
    return true;
  }
  for (const Expr *Rest : Args.drop_front(2))
    emit(make(Op::Forget, nullptr, {}, value(Rest)));
  store(value(Args[Loader->Out]), Pointer, value(Args[Loader->Symbol]));
  return true;
}

} // namespace cudatidy::lowering
