// HeaderFilterRegex and ExcludeHeaderFilterRegex.
#ifndef CUDATIDY_RUN_HEADERFILTER_H
#define CUDATIDY_RUN_HEADERFILTER_H

#include "model/Finding.h"
#include "run/Plan.h"

namespace cudatidy {

/// As in clang-tidy, a finding passes if it or one of its notes is in a source,
/// or in a header that the configuration of an including source lets through.
/// A header that none includes goes by its own, and one that was named passes.
bool passesHeaderFilter(const Finding &Found, llvm::ArrayRef<Task> Tasks,
                        Configs &Configuration);

} // namespace cudatidy

#endif
