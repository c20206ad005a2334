// Holds the calls in the text against those that the analysis ran.
#ifndef CUDATIDY_RUN_COVERAGE_H
#define CUDATIDY_RUN_COVERAGE_H

#include "run/Reading.h"

namespace cudatidy {

/// \p Counts says whether the findings in a file would be shown.
CallCoverage measureCoverage(llvm::ArrayRef<Task> Tasks,
                             const std::deque<Reading> &Readings,
                             const Checked &Found, const Toolchain &Tools,
                             llvm::function_ref<bool(llvm::StringRef)> Counts);

} // namespace cudatidy

#endif
