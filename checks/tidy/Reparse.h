// How a program with the checks built in gives them a better parse of a file
// than its own, and the files that are linked to it.
#ifndef CUDATIDY_TIDY_REPARSE_H
#define CUDATIDY_TIDY_REPARSE_H

#include "ir/Module.h"
#include <memory>

namespace clang {
class ASTContext;
} // namespace clang

namespace cudatidy {

struct Reparsed {
  /// Null if the program's own AST will do.
  std::unique_ptr<ir::Module> Module;
  bool HasErrors = false;
};

/// Null in the plugin. Set before any file is checked.
extern Reparsed (*Reparse)(clang::ASTContext &);

using SharedModules = std::vector<std::shared_ptr<const ir::Module>>;
/// Null but in the language server. It is given a real path.
extern SharedModules (*Neighbours)(llvm::StringRef);

} // namespace cudatidy

#endif
