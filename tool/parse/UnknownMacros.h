// The macros of a missing header, where C++ has no place for a name:
// `class EXPORT Plugin`, `int size() const NOEXCEPT;`.
#ifndef CUDATIDY_PARSE_UNKNOWNMACROS_H
#define CUDATIDY_PARSE_UNKNOWNMACROS_H

#include "parse/Words.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace cudatidy {

struct UnknownMacro {
  llvm::StringRef Name;
  /// The text without which the code around it parses.
  llvm::StringRef Surplus;
};

/// Looks at the words from \p Begin to \p End. Calls are never surplus.
std::vector<UnknownMacro>
findUnknownMacros(const Words &File, int Begin, int End,
                  llvm::function_ref<bool(llvm::StringRef)> IsDefined);

} // namespace cudatidy

#endif
