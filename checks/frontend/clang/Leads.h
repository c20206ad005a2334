// Whether a function may lead to a finding, judged before it is lowered.
#ifndef CUDATIDY_FRONTEND_CLANG_LEADS_H
#define CUDATIDY_FRONTEND_CLANG_LEADS_H

#include "frontend/clang/ModuleBuilder.h"

namespace cudatidy::lowering {

class Leads {
public:
  explicit Leads(ModuleBuilder &Shared) : Shared(Shared) {}

  /// Whether \p F, or what it calls, names a checked call, a kernel, something
  /// annotated or described, or a function that another file must define.
  bool toCheck(const clang::FunctionDecl *F);

private:
  bool isChecked(const clang::NamedDecl *Named) const;

  ModuleBuilder &Shared;
  llvm::DenseSet<const clang::FunctionDecl *> Leading, Barren;
};

} // namespace cudatidy::lowering

#endif
