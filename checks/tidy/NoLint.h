// clang-tidy's NOLINT comments, read by clang-tidy's own code.
#ifndef CUDATIDY_TIDY_NOLINT_H
#define CUDATIDY_TIDY_NOLINT_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cudatidy {

/// Whether a NOLINT, a NOLINTNEXTLINE or a closed NOLINTBEGIN in \p Text covers
/// \p Check at \p Offset.
bool isSuppressed(llvm::StringRef Text, size_t Offset, llvm::StringRef Check);

/// The offset of each NOLINTBEGIN or NOLINTEND that has no partner, and what
/// clang-tidy says about it.
std::vector<std::pair<size_t, std::string>>
unmatchedBlocks(llvm::StringRef Text);

} // namespace cudatidy

#endif
