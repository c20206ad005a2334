// Where clangd or clang-tidy find errors in a file, the checks get the
// command's own parse of it. The program's AST stays as it is.
#ifndef CUDATIDY_EDITORS_RECOVER_H
#define CUDATIDY_EDITORS_RECOVER_H

#include "project/Project.h"
#include "tidy/Review.h"

namespace cudatidy {

/// A file as the command sees it.
struct Description {
  Description(Options Given, const Toolchain &Tools)
      : Asked(std::move(Given)), Sources(Asked, Tools) {}

  const Options Asked;
  Project Sources;
  Unit File;
};

/// All of these may run in parallel. A \p Path is absolute, with its links.
void noteDescription(llvm::StringRef Path, std::shared_ptr<Description> Known);
/// For errors that the AST's own diagnostics do not count.
void notePreamble(llvm::StringRef Path, bool HasErrors);

/// The command's parse of a file as it is on disk, through its cache.
Parsed parseSaved(const Project &Sources, const Unit &File, Cache &Store);
/// The same, but with no module unless the cache has it.
Parsed cachedParse(const Project &Sources, const Unit &File, Cache &Store);

/// For Host::Reparse. The result needs the AST no more.
llvm::unique_function<Lowered()> planRecovery(clang::ASTContext &Context);

} // namespace cudatidy

#endif
