// Where an expression is written, and what an edit of it must respect.
#include "frontend/clang/FunctionBuilder.h"
#include "clang/Basic/SourceManager.h"

namespace cudatidy::lowering {

using namespace clang;

/// By the operator that the compiler sees on top, whatever macro it is from.
static unsigned bindingOf(const Expr *E) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return Binary->isMultiplicativeOp() ? IsProduct : 0;
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(E))
    return Operator->isInfixBinaryOp() ? 0 : IsProduct;
  if (isa<UnaryOperator, CStyleCastExpr, UnaryExprOrTypeTraitExpr>(E))
    return IsProduct;
  // What is written is an object, which may have operators of its own.
  if (const auto *Call = dyn_cast<CXXMemberCallExpr>(E);
      Call && isa_and_nonnull<CXXConversionDecl>(Call->getMethodDecl()))
    return IsPinned;
  return isa<DeclRefExpr, MemberExpr, CallExpr, ArraySubscriptExpr, ParenExpr,
             IntegerLiteral, PseudoObjectExpr, CXXNamedCastExpr>(E)
             ? IsPostfix | IsProduct
             : 0;
}

/// A token that \p S has of its own, beside its operands.
static SourceLocation ownToken(const Stmt *S) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(S))
    return Binary->getOperatorLoc();
  if (const auto *Choice = dyn_cast<ConditionalOperator>(S))
    return Choice->getQuestionLoc();
  if (const auto *Cast = dyn_cast<CStyleCastExpr>(S))
    return Cast->getRParenLoc();
  return isa<ReturnStmt, UnaryOperator>(S) ? S->getBeginLoc() : S->getEndLoc();
}

static unsigned roomIn(const Stmt *Parent, const Stmt *Child) {
  constexpr unsigned Free = TakesAnything | TakesProduct;
  if (const auto *Binary = dyn_cast<BinaryOperator>(Parent)) {
    if (Binary->isAssignmentOp())
      return Free;
    bool IsTight = Binary->isMultiplicativeOp() || Binary->isPtrMemOp();
    return IsTight ? 0 : TakesProduct;
  }
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(Parent))
    return Subscript->getRHS() == Child ? Free : 0;
  if (isa<CXXOperatorCallExpr>(Parent))
    return 0;
  return isa<ParenExpr, CallExpr, CXXConstructExpr, InitListExpr, DeclStmt,
             ReturnStmt, CXXNamedCastExpr, CXXFunctionalCastExpr>(Parent)
             ? Free
             : 0;
}

unsigned FunctionBuilder::surroundings(const Expr *E) {
  const SourceManager &Sources = Context.getSourceManager();
  std::optional<unsigned> Traits;
  for (const Stmt *Child = E, *Parent = nullptr;
       (Parent = Parents->getParent(Child)); Child = Parent) {
    if (isa<ImplicitCastExpr, FullExpr, MaterializeTemporaryExpr>(Parent))
      continue;
    Traits = Traits.value_or(roomIn(Parent, Child));
    if (SourceLocation Own = ownToken(Parent);
        Sources.getSpellingLoc(Own) != Sources.getFileLoc(Own))
      return *Traits | IsPinned;
    if (const auto *Cast = dyn_cast<ExplicitCastExpr>(Parent);
        Cast && Cast->getType()->isArithmeticType() &&
        type(Cast->getType())->Size < sizeof(size_t))
      return *Traits | IsPinned;
    if (isa<ParenExpr>(Parent))
      continue;
    const auto *Construct = dyn_cast<CXXConstructExpr>(Parent);
    if (isa<InitListExpr>(Parent) ||
        (Construct && Construct->isListInitialization()))
      return *Traits | InBraces;
    const auto *Call = dyn_cast<CallExpr>(Parent);
    if (const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
        Callee && Shared.isLibrary(Callee) && !Callee->isInStdNamespace())
      return *Traits | InLibraryCall;
    return *Traits;
  }
  // A member's initializer.
  return Traits.value_or(TakesAnything | TakesProduct | InBraces);
}

Site FunctionBuilder::site(const Stmt *S) {
  Site At = Shared.site(S->getSourceRange());
  At.Editable &= !Inlined;
  const auto *E = dyn_cast<Expr>(S);
  if (!E || !Parents || Inlined || E->getType().isNull() ||
      !(E->getType()->isIntegralOrEnumerationType() ||
        E->getType()->isPointerType() || E->isTypeDependent()))
    return At;
  // `#define N (1 << 20)` is written as `N` only with its parentheses.
  for (const Stmt *Outer = E; !At.Editable;) {
    Outer = Parents->getParent(Outer);
    if (!isa_and_nonnull<ParenExpr, ImplicitCastExpr>(Outer))
      return At;
    if (Site Whole = Shared.site(Outer->getSourceRange()); Whole.Editable) {
      At = Whole;
      E = cast<Expr>(Outer);
    }
  }
  At.Written = bindingOf(E->IgnoreImplicit()) | surroundings(E);
  return At;
}

} // namespace cudatidy::lowering
