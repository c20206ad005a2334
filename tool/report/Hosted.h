// Findings as a service that hosts the repository sees them.
#ifndef CUDATIDY_REPORT_HOSTED_H
#define CUDATIDY_REPORT_HOSTED_H

#include "run/Run.h"

namespace cudatidy {

/// The top of the checkout that holds the working directory, or else that.
llvm::StringRef sourceRoot();
/// Relative if \p Path is below sourceRoot().
llvm::StringRef hostedPath(llvm::StringRef Path);

/// The column of \p Offset in UTF-16 code units, from 1.
unsigned utf16Column(llvm::StringRef Text, size_t Offset);

/// One for each finding, all different, and the same when lines move.
std::vector<std::string> identities(const Results &All);

/// For each line, the `primaryLocationLineHash` by which GitHub follows an
/// alert. Any other value would split the alerts that its own upload made.
std::vector<std::string> lineHashes(llvm::StringRef Text);

/// As a sentence about the file; empty if it was analysed whole.
std::string troubleWith(const FileReport &File);

} // namespace cudatidy

#endif
