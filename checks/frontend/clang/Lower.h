// Clang's AST to a Module.
#ifndef CUDATIDY_FRONTEND_CLANG_LOWER_H
#define CUDATIDY_FRONTEND_CLANG_LOWER_H

#include "ir/Module.h"
#include <memory>

namespace clang {
class ASTContext;
} // namespace clang

namespace cudatidy {

/// Lowers the functions outside system headers. The AST may hold errors; what
/// they damaged becomes unknown. Bodies in system headers are never read.
/// \p Dropped gets the text of statements that spell a checked call, and are
/// not in the AST.
std::unique_ptr<ir::Module>
lower(clang::ASTContext &Context,
      std::vector<llvm::StringRef> *Dropped = nullptr);

} // namespace cudatidy

#endif
