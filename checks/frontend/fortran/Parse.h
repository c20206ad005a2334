// Runs flang's preprocessor and parser.
#ifndef CUDATIDY_FRONTEND_FORTRAN_PARSE_H
#define CUDATIDY_FRONTEND_FORTRAN_PARSE_H

#include "frontend/fortran/Syntax.h"
#include <functional>

namespace cudatidy::fortran {

struct ParseOptions {
  /// Each is `NAME` or `NAME=VALUE`.
  std::vector<std::string> Macros;
  std::vector<std::string> IncludeFolders;
  /// The text of a file that flang has read, or null.
  std::function<const SourceFile *(llvm::StringRef Path)> Open;
};

struct ParseResult {
  /// "None" if nothing could be made of the file.
  Syntax Program;
  std::vector<std::pair<Site, std::string>> Errors;
  /// Included files that were not found.
  std::vector<std::string> Missing;
  bool IsFixedForm = false;
};

/// Tries the source form that the name implies, and on errors the others.
ParseResult parse(const std::string &Path, const ParseOptions &Options);

} // namespace cudatidy::fortran

#endif
