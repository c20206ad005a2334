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
std::unique_ptr<ir::Module> lower(clang::ASTContext &Context);

} // namespace cudatidy

#endif
