// Clang's AST to a Module.
#ifndef CUDATIDY_FRONTEND_CLANG_LOWER_H
#define CUDATIDY_FRONTEND_CLANG_LOWER_H

#include "api/Classes.h"
#include "frontend/clang/Disabled.h"
#include "ir/Module.h"
#include "clang/Basic/SourceLocation.h"
#include <memory>

namespace clang {
class ASTContext;
} // namespace clang

namespace cudatidy {

struct LoweringRemarks {
  /// The text of statements that spell a checked call, and are not in the AST.
  std::vector<llvm::StringRef> Dropped;
  std::vector<std::pair<clang::SourceLocation, std::string>> Warnings;
};

/// Lowers the functions outside system headers. The AST may hold errors; what
/// they damaged becomes unknown. Bodies in system headers are never read.
/// With \p OnlyUsed, nor are a header's inline functions that nothing lowered
/// calls, that lead to no check, and that change no class in use.
std::unique_ptr<ir::Module> lower(clang::ASTContext &Context,
                                  const api::Libraries &User,
                                  const DisabledText &Disabled,
                                  LoweringRemarks &Remarks,
                                  bool OnlyUsed = true);

} // namespace cudatidy

#endif
