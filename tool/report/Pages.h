// The checks' pages, from docs/checks.
#ifndef CUDATIDY_REPORT_PAGES_H
#define CUDATIDY_REPORT_PAGES_H

#include "diagnose/Check.h"

namespace cudatidy {

/// Null if no check has that name.
const CheckInfo *findCheck(llvm::StringRef Name);

/// Markdown; empty if the check has no page.
llvm::StringRef pageOf(llvm::StringRef Check);
/// The page's first paragraph on one line, or else the check's summary.
std::string introductionOf(const CheckInfo &Check);
/// The page that was installed with the running program.
std::string pageUri(llvm::StringRef Check);

/// A `file:` URI for an absolute path, and a relative reference for any other.
std::string uriOf(llvm::StringRef Path);

} // namespace cudatidy

#endif
