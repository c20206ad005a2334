// clang-tidy's NOLINT comments, read by clang-tidy's own code.
#ifndef CUDATIDY_RUN_NOLINT_H
#define CUDATIDY_RUN_NOLINT_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cudatidy {

/// Whether a NOLINT, a NOLINTNEXTLINE or a closed NOLINTBEGIN in \p Text covers
/// \p Check at \p Offset.
bool isSuppressed(llvm::StringRef Text, size_t Offset, llvm::StringRef Check);

/// The comments in \p Text that do not do what they seem to: unmatched blocks,
/// and names of checks that we lack. Each reads `LINE: PROBLEM`.
std::vector<std::string> noLintProblems(llvm::StringRef Text);

} // namespace cudatidy

#endif
