#include "frontend/clang/Lower.h"
#include "frontend/clang/FunctionBuilder.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cudatidy {
namespace {

using lowering::ModuleBuilder;

void collect(const Decl *D, ModuleBuilder &Shared);

void collectMembers(const DeclContext *Scope, ModuleBuilder &Shared) {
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
void collectInstances(const Template *T, ModuleBuilder &Shared) {
  if (T->specializations().empty())
    collect(T->getTemplatedDecl(), Shared);
  for (const auto *Instance : T->specializations())
    collect(Instance, Shared);
}

/// The methods of a class template, also those that no instantiation declares.
void collectWritten(const CXXRecordDecl *Pattern, ModuleBuilder &Shared) {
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

void collect(const Decl *D, ModuleBuilder &Shared) {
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
      Shared.require(F);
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
                                  LoweringRemarks &Remarks) {
  auto M = std::make_unique<ir::Module>();
  ModuleBuilder Shared(Context, User, Disabled, *M, Remarks);
  // What a precompiled header holds is lowered only if it is used.
  for (const Decl *D : Context.getTranslationUnitDecl()->noload_decls())
    collect(D, Shared);
  for (const FunctionDecl *Pattern : Shared.Unused)
    if (!Shared.Instantiated.contains(Pattern))
      Shared.require(Pattern);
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
