#include "frontend/clang/Leads.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy::lowering {

static bool isAnnotated(const Decl *D) { return D->hasAttr<AnnotateAttr>(); }

bool Leads::isChecked(const NamedDecl *Named) const {
  if (isAnnotated(Named))
    return true;
  const FunctionDecl *F = Named->getAsFunction();
  if (!F)
    return false;
  if (F->hasAttr<CUDAGlobalAttr>() ||
      llvm::any_of(F->parameters(), isAnnotated) ||
      (F->getIdentifier() && Shared.Library.describesFunction(F->getName())))
    return true;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(F))
    if (const Described *Class = Shared.Library.classOf(Method->getParent()))
      return Class->Memory != api::Space::Host;
  return !F->isDefined() && !F->isImplicit() && !Shared.isLibrary(F) &&
         !F->getTemplateInstantiationPattern();
}

/// The declarations that \p S itself refers to. False if its name is checked.
static bool addNamed(const Stmt *S, SmallVectorImpl<const NamedDecl *> &Found) {
  const IdentifierInfo *Name = nullptr;
  if (const auto *Known = dyn_cast<DeclRefExpr>(S)) {
    Found.push_back(Known->getDecl());
    Name = Known->getDecl()->getIdentifier();
  } else if (const auto *Open = dyn_cast<OverloadExpr>(S)) {
    llvm::append_range(Found, Open->decls());
    Name = Open->getName().getAsIdentifierInfo();
  } else if (const auto *Member = dyn_cast<MemberExpr>(S)) {
    Found.push_back(Member->getMemberDecl());
  } else if (const auto *Made = dyn_cast<CXXConstructExpr>(S)) {
    Found.push_back(Made->getConstructor());
  }
  return !Name || !api::isRelevantIdentifier(Name->getName());
}

bool Leads::toCheck(const FunctionDecl *Root) {
  auto Found = [&] { return Leading.insert(Root), true; };
  if (isChecked(Root))
    return Found();
  llvm::SetVector<const FunctionDecl *> Reached;
  Reached.insert(Root);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const FunctionDecl *F = Reached[Next];
    if (Leading.contains(F))
      return Found();
    SmallVector<const Stmt *, 32> Open = {F->getBody()};
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(F))
      for (const CXXCtorInitializer *Each : Constructor->inits())
        Open.push_back(Each->getInit());
    while (!Open.empty()) {
      const Stmt *S = Open.pop_back_val();
      if (!S)
        continue;
      llvm::append_range(Open, S->children());
      SmallVector<const NamedDecl *> Named;
      if (!addNamed(S, Named) || isa<CUDAKernelCallExpr>(S))
        return Found();
      for (const NamedDecl *Each : Named) {
        if (isChecked(Each))
          return Found();
        const FunctionDecl *Callee = Each->getAsFunction();
        if (Callee && (Callee = Callee->getDefinition()) &&
            !Barren.contains(Callee) && !Shared.isLibrary(Callee))
          Reached.insert(Callee);
      }
    }
  }
  Barren.insert_range(Reached);
  return false;
}

} // namespace cudatidy::lowering
