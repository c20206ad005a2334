#include "frontend/clang/Lower.h"
#include "frontend/clang/FunctionBuilder.h"
#include "frontend/clang/Leads.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudatidy {
namespace {

/// Queues the functions and globals that lowering starts from.
struct Collector : lowering::ModuleBuilder {
  using ModuleBuilder::ModuleBuilder;

  /// Queues \p F, unless it only matters to a caller, which will queue it.
  void offer(const FunctionDecl *F) {
    const FunctionDecl *Definition = nullptr;
    if (!OnlyUsed || !F->getBody(Definition) || !isOnlyForCallers(Definition))
      return require(F);
    // A fix must still account for the names in its text.
    site(Definition->getLocation());
  }

  bool OnlyUsed = false;

private:
  bool isOnlyForCallers(const FunctionDecl *F) {
    const SourceManager &All = Context.getSourceManager();
    const bool IsOwnCopy = F->getTemplateSpecializationKind() !=
                               TSK_ExplicitInstantiationDefinition &&
                           (F->isInlined() || !F->isExternallyVisible() ||
                            F->isTemplated() || F->isTemplateInstantiation());
    return IsOwnCopy && !F->isInvalidDecl() &&
           All.getFileID(All.getExpansionLoc(F->getLocation())) !=
               All.getMainFileID() &&
           !Paths.toCheck(F);
  }

  lowering::Leads Paths{*this};
};

void collect(const Decl *D, Collector &Shared);

void collectMembers(const DeclContext *Scope, Collector &Shared) {
  for (const Decl *D : Scope->decls())
    collect(D, Shared);
}

bool namesCheckedCall(const Stmt *S) {
  const IdentifierInfo *Name = nullptr;
  if (const auto *Known = dyn_cast_or_null<DeclRefExpr>(S))
    Name = Known->getDecl()->getIdentifier();
  else if (const auto *Open = dyn_cast_or_null<OverloadExpr>(S))
    Name = Open->getName().getAsIdentifierInfo();
  return Name ? api::isRelevantIdentifier(Name->getName())
              : S && llvm::any_of(S->children(), namesCheckedCall);
}

/// A template's instantiations, or else the template itself.
template <typename Template>
void collectInstances(const Template *T, Collector &Shared) {
  if (T->specializations().empty())
    collect(T->getTemplatedDecl(), Shared);
  for (const auto *Instance : T->specializations())
    collect(Instance, Shared);
}

/// The methods of a class template, also those that no instantiation declares.
void collectWritten(const CXXRecordDecl *Pattern, Collector &Shared) {
  for (const Decl *Member : Pattern->decls()) {
    if (const auto *Template = dyn_cast<TemplateDecl>(Member))
      Member = Template->getTemplatedDecl();
    const auto *Method = dyn_cast_or_null<FunctionDecl>(Member);
    const auto *Nested = dyn_cast_or_null<CXXRecordDecl>(Member);
    if (Method && Method->getDefinition() &&
        namesCheckedCall(Method->getBody()))
      Shared.Unused.insert(Method->getDefinition());
    else if (Nested && Nested->isThisDeclarationADefinition())
      collectWritten(Nested, Shared);
  }
}

void collect(const Decl *D, Collector &Shared) {
  if (D->isImplicit() || Shared.isLibrary(D))
    return;
  Shared.vetAnnotations(D);
  if (const auto *F = dyn_cast<FunctionDecl>(D)) {
    // A class template's method that no instantiation uses is read as written.
    const FunctionDecl *Pattern = F->getTemplateInstantiationPattern();
    if (Pattern && !F->hasBody())
      Shared.Unused.insert(Pattern);
    else if (Pattern)
      Shared.Instantiated.insert(Pattern);
    if (!F->isTemplated() || !F->isOutOfLine() ||
        F->getDescribedFunctionTemplate() || F->isInvalidDecl())
      Shared.offer(F);
  } else if (const auto *Template = dyn_cast<FunctionTemplateDecl>(D)) {
    // A member template's instantiations hang on those of its class.
    const FunctionTemplateDecl *Written =
        Template->getInstantiatedFromMemberTemplate();
    bool InPattern = Template->getDeclContext()->isDependentContext();
    if (const FunctionDecl *Pattern =
            (Written ? Written : Template)->getTemplatedDecl()->getDefinition();
        Pattern && (Written || InPattern))
      Shared.Unused.insert(Pattern);
    if (!InPattern)
      collectInstances(Template, Shared);
  } else if (const auto *Template = dyn_cast<ClassTemplateDecl>(D)) {
    if (!Template->isThisDeclarationADefinition())
      return;
    collectInstances(Template, Shared);
    collectWritten(Template->getTemplatedDecl(), Shared);
    // No instantiation has these.
    for (const CXXMethodDecl *Method : Template->getTemplatedDecl()->methods())
      if (Method->isInvalidDecl())
        Shared.require(Method);
  } else if (const auto *Friend = dyn_cast<FriendDecl>(D)) {
    if (isa_and_nonnull<FunctionDecl>(Friend->getFriendDecl()))
      collect(Friend->getFriendDecl(), Shared);
  } else if (const auto *Var = dyn_cast<VarDecl>(D)) {
    bool MayBeSetElsewhere =
        Var->isExternallyVisible() && !Var->getType().isConstQualified();
    if ((MayBeSetElsewhere || lowering::runsCodeAtStart(Var)) &&
        !Var->isTemplated() && !Var->isInvalidDecl() &&
        Var->isThisDeclarationADefinition())
      Shared.global(Var);
  } else if (isa<ClassTemplatePartialSpecializationDecl>(D)) {
    collectWritten(cast<CXXRecordDecl>(D), Shared);
  } else if (isa<NamespaceDecl, LinkageSpecDecl, RecordDecl>(D)) {
    collectMembers(cast<DeclContext>(D), Shared);
  }
}

} // namespace

std::unique_ptr<ir::Module> lower(ASTContext &Context,
                                  const api::Libraries &User,
                                  const DisabledText &Disabled,
                                  LoweringRemarks &Remarks, bool OnlyUsed) {
  auto M = std::make_unique<ir::Module>();
  Collector Shared(Context, User, Disabled, *M, Remarks);
  Shared.OnlyUsed = OnlyUsed;
  // What a precompiled header holds is lowered only if it is used.
  for (const Decl *D : Context.getTranslationUnitDecl()->noload_decls())
    collect(D, Shared);
  for (const FunctionDecl *Pattern : Shared.Unused)
    if (!Shared.Instantiated.contains(Pattern))
      Shared.offer(Pattern);
  for (size_t Next = 0; Next < Shared.Queue.size(); ++Next) {
    const Decl *D = Shared.Queue[Next];
    lowering::FunctionBuilder Builder(Shared, M->Functions.emplace_back());
    if (const auto *F = dyn_cast<FunctionDecl>(D)) {
      M->HasMain |= F->isMain();
      Builder.lowerFunction(F);
    } else {
      Builder.lowerInitializer(cast<VarDecl>(D));
    }
  }
  return M;
}

} // namespace cudatidy
