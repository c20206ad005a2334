// Functions and their statements.
#include "frontend/clang/FunctionBuilder.h"
#include "clang/AST/Attr.h"
#include "clang/AST/StmtOpenMP.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy::lowering {

// Blocks that end no locals say so with this first local.
constexpr int64_t NoLocals = std::numeric_limits<int32_t>::max();

FunctionBuilder::FunctionBuilder(ModuleBuilder &Shared, ir::Function &Result)
    : Shared(Shared), Context(Shared.Context), F(Result),
      Output(&Result.Body.Kids) {
  F.Body.Kind = Op::Block;
  F.Body.Value = NoLocals;
  pointerTemporary();
}

StringRef FunctionBuilder::label(const Expr *E) {
  Site At = Shared.site(E->getSourceRange());
  if (At.Editable)
    return Shared.M.save(At.text());
  const auto *Name = dyn_cast<DeclRefExpr>(E->IgnoreParenImpCasts());
  return Name ? Shared.name(Name->getDecl()) : "";
}

void FunctionBuilder::lowerFunction(const FunctionDecl *Function) {
  Source = Function;
  F.Key = Shared.key(Source);
  F.Name = Shared.name(Source);
  F.At = Shared.site(Source->getLocation());
  if (Site Whole = Shared.site(Source->getSourceRange()); Whole.Editable)
    F.Extent = Whole;
  Parents.emplace(Source->getBody());
  F.IsKernel = Source->hasAttr<CUDAGlobalAttr>();
  F.IsDevice = F.IsKernel || (Source->hasAttr<CUDADeviceAttr>() &&
                              !Source->hasAttr<CUDAHostAttr>());
  F.IsInternal =
      !Source->isExternallyVisible() || Source->getParentFunctionOrMethod();
  F.InHeader = F.At.path() != Shared.M.Path;
  F.IsTemplate = Source->isTemplateInstantiation() || Source->isTemplated();

  const auto *Method = dyn_cast<CXXMethodDecl>(Source);
  if (Method && Method->isImplicitObjectMemberFunction()) {
    F.IsMethod = true;
    local("this", type(Method->getThisType()), F.At);
    if (Method->getParent()->isLambda())
      Method->getParent()->getCaptureFields(Captures, CapturedThis);
  }
  for (const ParmVarDecl *Parameter : Source->parameters()) {
    Locals[Parameter] = local(Shared.name(Parameter),
                              Shared.declaredType(Parameter->getType(),
                                                  annotationOf(Parameter)),
                              Shared.site(Parameter->getLocation()))
                            .Value;
    F.Locals.back().Declared = annotationOf(Parameter).Unit;
  }
  F.Parameters = F.Locals.size() - 1;
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Source))
    memberInitializers(Constructor);
  else if (isa<CXXDestructorDecl>(Source))
    destroyPartsAtExit(Method->getParent());
  statement(Source->getBody());
}

void FunctionBuilder::lowerInitializer(const VarDecl *Global) {
  unsigned Number = Shared.global(Global);
  const ir::Variable &Var = Shared.M.Globals[Number];
  F.Key = Shared.M.save(("=" + Var.Key).str());
  F.Name = Var.Name;
  F.At = Var.At;
  F.IsInternal = F.IsInitializer = true;
  Node Target = with(make(Op::Global, nullptr, Var.At), Number);
  emit(with(make(Op::Clear, Var.Of, Var.At, Target), 0, Var.Name));
  if (!Global->hasInit())
    return;
  initialize(Target, Global->getType(), Global->getInit(), Var.Name, Var.At);
  if (Output->back().Kind == Op::Store && Var.Of->isScalar())
    Output->back().Value = 1;
}

void FunctionBuilder::memberInitializers(
    const CXXConstructorDecl *Constructor) {
  const CXXRecordDecl *Class = Constructor->getParent();
  for (const CXXCtorInitializer *Init : Constructor->inits()) {
    Parents->addStmt(Init->getInit());
    Site At = Shared.site(Init->getSourceRange());
    const Expr *Value = Init->getInit();
    if (const FieldDecl *Field = Init->getMember()) {
      initialize(fieldAddress(self(), Field), Field->getType(), Value,
                 Shared.name(Field), At ? At : site(Value));
    } else if (Value->getType().isNull()) {
      // In a template: a list of arguments for a constructor not yet chosen.
      unknown(Value);
    } else if (Init->isDelegatingInitializer()) {
      initialize(self(), Value->getType(), Value);
    } else if (Init->isBaseInitializer()) {
      for (auto [Number, Base] : llvm::enumerate(Class->bases()))
        if (Context.hasSameUnqualifiedType(Base.getType(), Value->getType()))
          initialize(member(self(), Shared.type(Class), Number), Base.getType(),
                     Value);
    }
  }
}

Node FunctionBuilder::block(Emitter Emit, bool Scoped) {
  Node Block = with(make(Op::Block, nullptr, {}),
                    Scoped ? int64_t(F.Locals.size()) : NoLocals);
  llvm::SaveAndRestore Redirect(Output, &Block.Kids);
  Emit();
  return Block;
}

void FunctionBuilder::branch(Node Condition, Emitter Then, Emitter Else) {
  Node Taken = block(Then, /*Scoped=*/false);
  Node Other = block(Else, /*Scoped=*/false);
  emit(make(Op::If, nullptr, {}, std::move(Condition), std::move(Taken),
            std::move(Other)));
}

void FunctionBuilder::declare(const VarDecl *Var) {
  if (Var && Var->isStaticLocal() && !Var->isInvalidDecl() &&
      runsCodeAtStart(Var))
    Shared.global(Var);
  if (!Var || !Var->hasLocalStorage())
    return;
  StringRef Name = Shared.name(Var);
  Site At = Shared.site(Var->getLocation());
  Node Target = local(Name, type(Var->getType()), At);
  Locals[Var] = Target.Value;
  emit(with(make(Op::Declare, nullptr, At), Target.Value));
  if (Var->isInvalidDecl() ||
      (Var->getType()->isDependentType() && !Var->getType()->isPointerType())) {
    if (Var->hasInit())
      discard(Var->getInit());
    emit(make(Op::Forget, nullptr, At, Target));
  } else if (Var->hasInit()) {
    initialize(Target, Var->getType(), Var->getInit(), Name, At);
    if (Output->back().Kind == Op::Store &&
        Output->back().Kids[0].Kind == Op::Local)
      Output->back().Value = 1;
  }
  // A variable that is returned in place lives on in the caller.
  if (!Var->isNRVOVariable() && !Var->isInvalidDecl())
    destroyAtExit(Target, Var->getType(), At);
  if (const auto *Parts = dyn_cast<DecompositionDecl>(Var))
    for (const BindingDecl *Each : Parts->bindings())
      declare(Each->getHoldingVar());
}

void FunctionBuilder::forgetNamesBetween(SourceLocation After,
                                         SourceLocation Before) {
  const SourceManager &Sources = Context.getSourceManager();
  auto [File, Begin] =
      Sources.getDecomposedLoc(Sources.getExpansionRange(After).getEnd());
  auto [EndFile, End] = Sources.getDecomposedExpansionLoc(Before);
  if (File != EndFile || File.isInvalid() || End <= Begin)
    return;
  StringRef Text = Sources.getBufferData(File);
  Lexer Raw(Sources.getLocForStartOfFile(File), Context.getLangOpts(),
            Text.begin(), Text.begin() + Begin, Text.end());
  llvm::StringSet<> Names;
  Token Next;
  Raw.LexFromRawLexer(Next);
  while (!Raw.LexFromRawLexer(Next) &&
         Sources.getFileOffset(Next.getLocation()) < End)
    if (Next.is(tok::raw_identifier) &&
        !Shared.Disabled.contains(Next.getLocation()))
      Names.insert(Next.getRawIdentifier());
  if (llvm::any_of(Names.keys(), api::isRelevantIdentifier))
    Shared.Remarks.Dropped.push_back(Text.slice(Begin, End));
  forgetNames(Names);
}

static bool hasMember(const CXXRecordDecl *Class, IdentifierInfo &Name) {
  return Class && Class->hasDefinition() &&
         (!Class->lookup(&Name).empty() ||
          llvm::any_of(Class->bases(), [&](const CXXBaseSpecifier &Base) {
            return hasMember(Base.getType()->getAsCXXRecordDecl(), Name);
          }));
}

void FunctionBuilder::forgetNames(const llvm::StringSet<> &Names) {
  if (Names.empty())
    return;
  Node Forget = make(Op::Forget, nullptr, {});
  for (auto [Number, Var] : llvm::enumerate(F.Locals))
    if (Names.contains(Var.Name))
      Forget.Kids.push_back(with(make(Op::Local, nullptr, {}), Number));
  for (auto [Number, Var] : llvm::enumerate(Shared.M.Globals))
    if (Names.contains(Var.Name))
      Forget.Kids.push_back(with(make(Op::Global, nullptr, {}), Number));
  auto IsReachedByThis = [&](StringRef Name) {
    const CXXRecordDecl *Class = cast<CXXMethodDecl>(Source)->getParent();
    return Class->isLambda() || hasMember(Class, Context.Idents.get(Name));
  };
  if (F.IsMethod && llvm::any_of(Names.keys(), IsReachedByThis))
    Forget.Kids.push_back(self());
  emit(std::move(Forget));
}

void FunctionBuilder::compound(const CompoundStmt *Body) {
  // The parser drops some broken statements without a trace in the AST.
  bool MayHaveGaps = Context.getDiagnostics().hasErrorOccurred();
  SourceLocation Last = Body->getLBracLoc();
  for (const Stmt *S : Body->body()) {
    if (MayHaveGaps)
      forgetNamesBetween(Last, S->getBeginLoc());
    llvm::SaveAndRestore Innermost(Braced, S);
    statement(S);
    Last = S->getEndLoc();
  }
  if (MayHaveGaps)
    forgetNamesBetween(Last, Body->getRBracLoc());
}

void FunctionBuilder::leaveUnless(Node Condition) {
  branch(
      std::move(Condition), [] {}, [&] { emit(make(Op::Break, nullptr, {})); });
}

void FunctionBuilder::loop(const Stmt *S, Emitter Test, Emitter Body,
                           Emitter Step) {
  Node Loop = make(Op::Loop, nullptr, Shared.site(S->getBeginLoc()));
  Loop.Kids.push_back(block(Test, /*Scoped=*/false));
  Loop.Kids.push_back(block(Body));
  Loop.Kids.push_back(block(Step));
  emit(std::move(Loop));
}

void FunctionBuilder::rangeLoop(const CXXForRangeStmt *For) {
  statement(For->getInit());
  statement(For->getRangeStmt());
  const auto *Range = cast<VarDecl>(For->getRangeStmt()->getSingleDecl());
  const VarDecl *Item = For->getLoopVariable();
  auto Elements = elements(variableAddress(Range, {}),
                           Range->getType().getNonReferenceType(), Site());
  // A device's vector hands out copies of its elements.
  if (!Elements || !Elements->first.Of || !Elements->first.Of->Element ||
      Elements->first.Of->Into == api::Space::Device ||
      Elements->first.Of->Element !=
          type(Item->getType().getNonReferenceType())) {
    statement(For->getBeginStmt());
    statement(For->getEndStmt());
    loop(
        For, [&] { leaveUnless({}); },
        [&] {
          declare(Item);
          statement(For->getBody());
        },
        [] {});
    return;
  }
  QualType Count = Context.getSizeType();
  Node Position = temporary(Count);
  store(Position, type(Count), integer(0));
  auto Body = [&] {
    const ir::Type *Of = Elements->first.Of->Element;
    Node Element =
        make(Op::Index, Of, {}, Elements->first, load(Position, Count));
    Node Target = local(Shared.name(Item), type(Item->getType()),
                        Shared.site(Item->getLocation()));
    Locals[Item] = Target.Value;
    if (Item->getType()->isReferenceType())
      store(Target, type(Item->getType()), Element);
    else
      emit(make(Op::Copy, Of, {}, Target, Element));
    statement(For->getBody());
  };
  loop(
      For,
      [&] {
        leaveUnless(binary('<', load(Position, Count), Elements->second));
      },
      Body,
      [&] {
        store(Position, type(Count),
              binary('+', load(Position, Count), integer(1)));
      });
}

void FunctionBuilder::switchStatement(const SwitchStmt *Switch) {
  statement(Switch->getInit());
  declare(Switch->getConditionVariable());
  Node Result = make(Op::Switch, nullptr, {}, value(Switch->getCond()));
  {
    llvm::SaveAndRestore Redirect(Output, &Result.Kids);
    if (const auto *Body = dyn_cast_or_null<CompoundStmt>(Switch->getBody()))
      compound(Body);
    else
      statement(Switch->getBody());
  }
  emit(std::move(Result));
}

/// A handler is run as a branch that nothing in the block came before, on
/// locals of which those that the block names are unknown.
void FunctionBuilder::tryStatement(const CXXTryStmt *Try) {
  for (unsigned Number = 0; Number < Try->getNumHandlers(); ++Number)
    branch(
        {},
        [&] {
          const CXXCatchStmt *Handler = Try->getHandler(Number);
          forgetNamesBetween(Try->getTryLoc(), Try->getTryBlock()->getEndLoc());
          statement(Handler->getHandlerBlock());
          emit(make(Op::Stop, nullptr, {}));
        },
        [] {});
  statement(Try->getTryBlock());
}

void FunctionBuilder::statement(const Stmt *S) {
  if (!S)
    return;
  llvm::SaveAndRestore Innermost(Braced, S == Braced ? S : nullptr);
  auto Scoped = [&](Emitter Emit) { emit(block(Emit)); };
  auto Test = [&](const VarDecl *Var, const Expr *Condition) {
    declare(Var);
    if (Condition)
      leaveUnless(condition(Condition));
  };
  if (const auto *E = dyn_cast<Expr>(S)) {
    Scoped([&] { discard(E); });
  } else if (const auto *Body = dyn_cast<CompoundStmt>(S)) {
    Scoped([&] { compound(Body); });
  } else if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
    for (const Decl *D : Declarations->decls()) {
      declare(dyn_cast<VarDecl>(D));
      // Only a library may call these.
      if (const auto *Local = dyn_cast<CXXRecordDecl>(D))
        for (const CXXMethodDecl *Method : Local->methods())
          if (Method->isUserProvided())
            Shared.require(Method);
    }
  } else if (const auto *If = dyn_cast<IfStmt>(S)) {
    Scoped([&] {
      statement(If->getInit());
      declare(If->getConditionVariable());
      branch(
          If->getCond() ? condition(If->getCond()) : Node(),
          [&] { statement(If->getThen()); }, [&] { statement(If->getElse()); });
    });
  } else if (const auto *For = dyn_cast<ForStmt>(S)) {
    Scoped([&] {
      statement(For->getInit());
      loop(
          S, [&] { Test(For->getConditionVariable(), For->getCond()); },
          [&] { statement(For->getBody()); },
          [&] { statement(For->getInc()); });
    });
  } else if (const auto *While = dyn_cast<WhileStmt>(S)) {
    Scoped([&] {
      loop(
          S, [&] { Test(While->getConditionVariable(), While->getCond()); },
          [&] { statement(While->getBody()); }, [] {});
    });
  } else if (const auto *Do = dyn_cast<DoStmt>(S)) {
    loop(
        S, [] {}, [&] { statement(Do->getBody()); },
        [&] { Test(nullptr, Do->getCond()); });
  } else if (const auto *Range = dyn_cast<CXXForRangeStmt>(S)) {
    Scoped([&] { rangeLoop(Range); });
  } else if (const auto *Switch = dyn_cast<SwitchStmt>(S)) {
    Scoped([&] { switchStatement(Switch); });
  } else if (const auto *Mark = dyn_cast<SwitchCase>(S)) {
    const auto *Case = dyn_cast<CaseStmt>(S);
    emit(Case ? make(Op::Case, nullptr, {},
                     Case->getRHS() ? Node() : value(Case->getLHS()))
              : make(Op::Case, nullptr, {}));
    statement(Mark->getSubStmt());
  } else if (const auto *Label = dyn_cast<LabelStmt>(S)) {
    emit(with(make(Op::Label, nullptr, {}), 0, Shared.name(Label->getDecl())));
    statement(Label->getSubStmt());
  } else if (const auto *Goto = dyn_cast<GotoStmt>(S)) {
    emit(with(make(Op::Goto, nullptr, {}), 0, Shared.name(Goto->getLabel())));
  } else if (const auto *Return = dyn_cast<ReturnStmt>(S)) {
    if (const Expr *Result = Return->getRetValue()) {
      Node Target =
          load(with(make(Op::Local, nullptr, {}), 0), Context.VoidPtrTy);
      if (!Source || Source->getReturnType()->isVoidType())
        discard(Result);
      else
        initialize(Target, Source->getReturnType(), Result, {}, site(S));
      if (Declared Said = Source ? annotationOf(Source) : Declared();
          Said && Output->back().Kind == Op::Store)
        checkDeclared(Said, F.Name, site(S), {}, Output->back().Kids[1]);
    }
    emit(make(Op::Return, nullptr, {}));
  } else if (isa<BreakStmt, ContinueStmt>(S)) {
    emit(make(isa<BreakStmt>(S) ? Op::Break : Op::Continue, nullptr, {}));
  } else if (const auto *Try = dyn_cast<CXXTryStmt>(S)) {
    tryStatement(Try);
  } else if (const auto *Marked = dyn_cast<AttributedStmt>(S)) {
    statement(Marked->getSubStmt());
  } else if (const auto *Assembly = dyn_cast<AsmStmt>(S)) {
    for (const Expr *Out : Assembly->outputs())
      emit(make(Op::Forget, nullptr, {}, address(Out)));
  } else if (const auto *Parallel = dyn_cast<OMPExecutableDirective>(S)) {
    if (Parallel->hasAssociatedStmt())
      statement(Parallel->getRawStmt());
  } else if (!isa<NullStmt>(S)) {
    emit(make(Op::Stop, nullptr, {}));
  }
}

} // namespace cudatidy::lowering
