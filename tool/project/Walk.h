// From the paths on the command line to source files.
#ifndef CUDATIDY_PROJECT_WALK_H
#define CUDATIDY_PROJECT_WALK_H

#include "parse/Job.h"
#include "project/Checkout.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace cudatidy {

/// The language that a file's ending suggests; CUDA for a header.
std::optional<Language> languageOf(llvm::StringRef Path);
bool isHeader(llvm::StringRef Path);

/// The folder whose tree holds the headers that the real \p Path may include.
std::string projectRoot(llvm::StringRef Path);

struct Input {
  /// A real path.
  std::string Path;
  std::string Root;
  /// Given by its name, not found in a folder.
  bool Named;
};

/// Sorted, each file once. Folders are searched as git would, and \p Excluded
/// applies to named files too. Fails on more sources and folders than \p Most.
llvm::Expected<std::vector<Input>> findInputs(llvm::ArrayRef<std::string> Paths,
                                              const IgnoreRules &Excluded,
                                              size_t Most = SIZE_MAX);

/// The rules for the patterns of --exclude.
IgnoreRules exclusions(llvm::ArrayRef<std::string> Patterns,
                       llvm::ArrayRef<std::string> Paths);

} // namespace cudatidy

#endif
