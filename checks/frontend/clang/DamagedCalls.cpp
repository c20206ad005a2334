// Calls for which an error kept Clang from choosing a function and converting
// the arguments. Those that are whole still count.
#include "frontend/clang/FunctionBuilder.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy::lowering {

using Overloads = llvm::SmallVector<const FunctionDecl *, 4>;

/// The functions that \p Target names and that take \p Count arguments.
static Overloads overloadsOf(const Expr *Target, size_t Count) {
  Overloads Found;
  auto Consider = [&](const NamedDecl *D) {
    if (const FunctionDecl *Each = D->getUnderlyingDecl()->getAsFunction();
        Each && Each->getMinRequiredArguments() <= Count &&
        Count <= Each->getNumParams())
      Found.push_back(Each);
  };
  if (const auto *Names = dyn_cast<OverloadExpr>(Target))
    llvm::for_each(Names->decls(), Consider);
  else if (const auto *Name = dyn_cast<DeclRefExpr>(Target))
    Consider(Name->getDecl());
  else if (const auto *Member = dyn_cast<MemberExpr>(Target))
    Consider(Member->getMemberDecl());
  return Found;
}

static llvm::SmallVector<const Expr *>
withDefaults(const FunctionDecl *Callee, llvm::ArrayRef<const Expr *> Written) {
  llvm::SmallVector<const Expr *> All(Written);
  for (const ParmVarDecl *Each : Callee->parameters().slice(Written.size()))
    if (Each->hasInit())
      All.push_back(Each->getInit());
  return All;
}

/// The raw tokens of \p Range as it is spelled, if that is in one file.
static std::vector<Token> spelling(SourceRange Range,
                                   const ASTContext &Context) {
  const SourceManager &Sources = Context.getSourceManager();
  CharSourceRange Chars = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Range), Sources, Context.getLangOpts());
  if (Chars.isInvalid())
    Chars = CharSourceRange::getCharRange(
        Sources.getSpellingLoc(Range.getBegin()),
        Sources.getSpellingLoc(Range.getEnd()).getLocWithOffset(1));
  auto [File, Begin] = Sources.getDecomposedLoc(Chars.getBegin());
  auto [EndFile, End] = Sources.getDecomposedLoc(Chars.getEnd());
  std::vector<Token> Tokens;
  if (File != EndFile || File.isInvalid())
    return Tokens;
  StringRef Text = Sources.getBufferData(File);
  Lexer Raw(Sources.getLocForStartOfFile(File), Context.getLangOpts(),
            Text.begin(), Text.begin() + Begin, Text.end());
  for (Token Next;
       Raw.LexFromRawLexer(Next),
       Next.isNot(tok::eof) && Sources.getFileOffset(Next.getLocation()) < End;)
    Tokens.push_back(Next);
  return Tokens;
}

/// Clang leaves out an argument that it cannot parse, and the rest move up.
static bool hasAllArguments(const RecoveryExpr *Call,
                            const ASTContext &Context) {
  auto Commas = [&](const Expr *E) {
    int Depth = 0;
    size_t Count = 0;
    for (const Token &Each : spelling(E->getSourceRange(), Context)) {
      Depth += Each.isOneOf(tok::l_paren, tok::l_brace) -
               Each.isOneOf(tok::r_paren, tok::r_brace);
      Count += Each.is(tok::comma) && Depth == (E == Call);
    }
    return Count;
  };
  size_t Expected = Call->subExpressions().size() - 2;
  for (const Expr *Arg : Call->subExpressions().drop_front())
    Expected += Commas(Arg);
  return Commas(Call) == Expected;
}

/// The arguments of \p Call, with an unknown value for each that was left out.
/// Empty if the text does not tell where those were.
static llvm::SmallVector<const Expr *> argumentsOf(const RecoveryExpr *Call,
                                                   ASTContext &Context) {
  llvm::ArrayRef<const Expr *> Kept = Call->subExpressions().drop_front();
  if (hasAllArguments(Call, Context))
    return llvm::SmallVector<const Expr *>(Kept);
  const Expr *Gap =
      RecoveryExpr::Create(Context, Context.DependentTy, {}, {}, {});
  llvm::SmallVector<const Expr *> All = {Gap};
  const std::vector<Token> Text = spelling(Call->getSourceRange(), Context);
  int Depth = 0;
  for (size_t I = 0; I < Text.size(); ++I) {
    std::vector<Token> Next;
    if (Depth == 1 && !Kept.empty())
      Next = spelling(Kept.front()->getSourceRange(), Context);
    if (!Next.empty() && Next.front().getLocation() == Text[I].getLocation()) {
      auto IsBorder = [&](size_t At) {
        return At < Text.size() &&
               Text[At].isOneOf(tok::comma, tok::l_paren, tok::r_paren);
      };
      // Clang may have kept only a part of it.
      if (!IsBorder(I - 1) || !IsBorder(I + Next.size()))
        return {};
      I += Next.size() - 1;
      All.back() = Kept.front();
      Kept = Kept.drop_front();
      continue;
    }
    Depth += Text[I].isOneOf(tok::l_paren, tok::l_brace) -
             Text[I].isOneOf(tok::r_paren, tok::r_brace);
    if (Depth == 1 && Text[I].is(tok::comma))
      All.push_back(Gap);
  }
  if (!Kept.empty())
    All.clear();
  return All;
}

QualType FunctionBuilder::typeOfDamaged(const CallExpr *Call) {
  Overloads All =
      overloadsOf(Call->getCallee()->IgnoreParenImpCasts(), Call->getNumArgs());
  const bool ReturnsStatus =
      !All.empty() && llvm::all_of(All, [&](const FunctionDecl *Each) {
        return Shared.isLibrary(Each->getCanonicalDecl()) &&
               Each->getReturnType()->isEnumeralType() &&
               Context.hasSameType(Each->getReturnType(),
                                   All.front()->getReturnType());
      });
  return ReturnsStatus ? All.front()->getReturnType() : Call->getType();
}

Node FunctionBuilder::looseArgument(const Expr *Arg, QualType Wanted) {
  QualType Given = typeOf(Arg), Target = Wanted.getNonReferenceType();
  auto Address = [&](QualType Pointee) {
    return make(Op::Cast, type(Context.getPointerType(Pointee)), site(Arg),
                address(Arg));
  };
  bool Refers = Wanted->isReferenceType() || Wanted->isRecordType();
  if (Refers && Arg->isGLValue() && !Given->containsErrors() &&
      (Target->isTemplateTypeParmType() ||
       Context.hasSameUnqualifiedType(Target, Given)))
    return Address(Given);
  if (Refers || Given->isRecordType() || isa<InitListExpr>(Arg)) {
    emit(make(Op::Forget, nullptr, {}, exposed(Arg)));
    return {};
  }
  if (const ArrayType *Array = Context.getAsArrayType(Given))
    return Address(Array->getElementType());
  return value(Arg);
}

bool FunctionBuilder::callDamagedRow(llvm::ArrayRef<const FunctionDecl *> All,
                                     Arguments Written, const Expr *Call,
                                     const Node &Result) {
  const FunctionDecl *First = All.front();
  if (!First->getIdentifier() || isa<CXXMethodDecl>(First) ||
      !Shared.isLibrary(First->getCanonicalDecl()))
    return false;
  llvm::SmallVector<const Expr *> Args = withDefaults(First, Written);
  const api::Function *Row = api::findFunction(First->getName(), Args.size());
  if (!Row || Row->Does == api::Action::Surface)
    return false;
  std::vector<Node> Values;
  for (auto [Position, Arg] : llvm::enumerate(Args)) {
    // As Clang would, prefer a template's `const T &symbol` to `const void *`.
    QualType Wanted = First->getParamDecl(Position)->getType();
    for (const FunctionDecl *Each :
         Position < Written.size() ? All : All.take_front())
      if (QualType T = Each->getParamDecl(Position)->getType();
          T->isReferenceType() == !typeOf(Arg)->isVoidPointerType() &&
          (T->isDependentType() || !T->isReferenceType()))
        Wanted = T;
    llvm::SaveAndRestore Default(Inlined,
                                 Inlined + (Position >= Written.size()));
    std::optional<Node> Odd = oddArgument(*Row, Position, Arg);
    Values.push_back(Odd ? std::move(*Odd) : looseArgument(Arg, Wanted));
  }
  callRow(*Row, api::plainName(First->getName()), site(Call), Result,
          std::move(Values));
  assumeSuccess(First, Result);
  return true;
}

/// Whether the call would be one of \p Callee if its unknown parts fitted. If a
/// known part does not, an overload is missing.
static bool fits(const FunctionDecl *Callee, llvm::ArrayRef<const Expr *> Args,
                 const ASTContext &Context) {
  if (Callee->isTemplated() || Callee->isInvalidDecl())
    return false;
  for (auto [Parameter, Arg] : llvm::zip(Callee->parameters(), Args)) {
    QualType Wanted = Parameter->getType().getNonReferenceType();
    QualType Given = Arg->getType();
    if (Given.isNull())
      return false;
    bool AreNumbers = Wanted->isArithmeticType() && Given->isArithmeticType();
    bool ArePointers = Wanted->isPointerType() && !Given->isRecordType();
    if (!AreNumbers && !ArePointers && !isDamaged(Arg) && !isOpaque(Given) &&
        !Context.hasSameUnqualifiedType(Wanted, Given))
      return false;
  }
  return true;
}

void FunctionBuilder::callDamaged(const Expr *Call, const Expr *Target,
                                  Arguments Args, const Node &Result) {
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Call);
      Operator && Operator->isInfixBinaryOp() &&
      !typeOf(Args[0])->isRecordType() &&
      onlyReads(BinaryOperator::getOverloadedOpcode(Operator->getOperator()))) {
    emit(make(Op::Use, nullptr, {}, value(Args[0]), value(Args[1])));
    return emit(make(Op::Forget, nullptr, {}, Result));
  }
  Target = Target->IgnoreParenImpCasts();
  Overloads All = overloadsOf(Target, Args.size());
  if (!All.empty() && callDamagedRow(All, Args, Call, Result))
    return;
  const auto *Member = dyn_cast<MemberExpr>(Target);
  const auto *Method =
      dyn_cast_or_null<CXXMethodDecl>(All.empty() ? nullptr : All[0]);
  const bool HasObject = Method && !Method->isStatic();
  const bool Launches = !All.empty() && All[0]->hasAttr<CUDAGlobalAttr>();
  const bool Follows = All.size() == 1 && !Launches &&
                       !Shared.isLibrary(All[0]) &&
                       fits(All[0], Args, Context) &&
                       (!HasObject || (Member && !Method->isVirtual()));

  Node Code = make(Op::Call, type(Context.VoidTy), site(Call), Node(), Node());
  if (Follows) {
    if (HasObject)
      Code.Kids.push_back(Member->isArrow() ? value(Member->getBase())
                                            : address(Member->getBase()));
    for (auto [Arg, Parameter] : llvm::zip(Args, All[0]->parameters()))
      Code.Kids.push_back(looseArgument(Arg, Parameter->getType()));
    llvm::SaveAndRestore Defaults(Inlined, Inlined + 1);
    for (const ParmVarDecl *Each : All[0]->parameters().slice(Args.size()))
      Code.Kids.push_back(Each->hasInit()
                              ? looseArgument(Each->getInit(), Each->getType())
                              : Node());
    Code.Kids[0] = temporary(All[0]->getReturnType());
    Code.Name = Shared.key(All[0]);
    Shared.require(All[0]);
  } else {
    if (const auto *Name = dyn_cast<OverloadExpr>(Target))
      noteLengths(Shared.M.save(Name->getName().getAsString()), nullptr, Args,
                  Code.At, [&](size_t I) {
                    return Args[I]->HasSideEffects(Context)
                               ? Node()
                               : looseArgument(Args[I], Context.VoidPtrTy);
                  });
    Code.Kids.push_back(exposed(Target));
    for (const Expr *Arg : Args)
      Code.Kids.push_back(Launches ? value(Arg) : exposed(Arg));
    // What nothing declares is a library's, and knows no global of the user's.
    if (All.empty() || Launches || Shared.isLibrary(All[0]))
      Code.Value |= ir::CallLibrary;
  }
  emit(std::move(Code));
  emit(make(Op::Forget, nullptr, {}, Result));
}

bool FunctionBuilder::recoverCall(const RecoveryExpr *Broken) {
  llvm::ArrayRef<const Expr *> Parts = Broken->subExpressions();
  if (Parts.size() < 2 || Parts[0]->getBeginLoc() != Broken->getBeginLoc() ||
      !isa<OverloadExpr, DeclRefExpr, MemberExpr>(
          Parts[0]->IgnoreParenImpCasts()))
    return false;
  llvm::SmallVector<const Expr *> Args = argumentsOf(Broken, Context);
  if (Args.empty() ||
      overloadsOf(Parts[0]->IgnoreParenImpCasts(), Args.size()).empty())
    return false;
  const bool HasGaps = !llvm::equal(Args, Parts.drop_front());
  // What was left out may have changed any variable that it names.
  if (HasGaps)
    forgetDroppedNames(Broken);
  callDamaged(Broken, Parts[0], Args, {});
  if (HasGaps)
    forgetDroppedNames(Broken);
  return true;
}

std::optional<Node>
FunctionBuilder::recoverVoidArithmetic(const RecoveryExpr *Broken) {
  llvm::ArrayRef<const Expr *> Parts = Broken->subExpressions();
  if (Parts.size() != 2 || !typeOf(Parts[0])->isVoidPointerType() ||
      !typeOf(Parts[1])->isIntegralOrEnumerationType())
    return std::nullopt;
  size_t Before = spelling(Parts[0]->getSourceRange(), Context).size();
  std::vector<Token> All = spelling(Broken->getSourceRange(), Context);
  if (Before >= All.size() || !All[Before].isOneOf(tok::plus, tok::minus))
    return std::nullopt;
  return arithmetic(All[Before].is(tok::plus) ? BO_Add : BO_Sub,
                    value(Parts[0]), typeOf(Parts[0]), Parts[1], site(Broken));
}

void FunctionBuilder::forgetDroppedNames(const RecoveryExpr *Broken) {
  llvm::StringMap<int> Counts;
  auto Count = [&](const Expr *E, int Step) {
    bool IsMember = false;
    for (const Token &Each : spelling(E->getSourceRange(), Context)) {
      if (Each.is(tok::raw_identifier) && !IsMember)
        Counts[Each.getRawIdentifier()] += Step;
      IsMember = Each.isOneOf(tok::period, tok::arrow);
    }
  };
  if (Broken->getBeginLoc().isInvalid())
    return;
  Count(Broken, 1);
  for (const Expr *Part : Broken->subExpressions())
    if (Part->getBeginLoc().isValid())
      Count(Part, -1);
  llvm::StringSet<> Names;
  for (const auto &[Name, Times] : Counts)
    if (Times > 0)
      Names.insert(Name);
  forgetNames(Names);
}

} // namespace cudatidy::lowering
