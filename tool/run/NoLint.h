// NOLINT comments that silence nothing.
#ifndef CUDATIDY_RUN_NOLINT_H
#define CUDATIDY_RUN_NOLINT_H

#include "tidy/NoLint.h"
#include <string>
#include <vector>

namespace cudatidy {

/// The comments in \p Text that do not do what they seem to: unmatched blocks,
/// and names of checks that we lack. Each reads `LINE: PROBLEM`.
std::vector<std::string> noLintProblems(llvm::StringRef Text);

} // namespace cudatidy

#endif
