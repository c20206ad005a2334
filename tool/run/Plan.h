// Which files this run covers, and which of them must be parsed.
#ifndef CUDATIDY_RUN_PLAN_H
#define CUDATIDY_RUN_PLAN_H

#include "project/Project.h"

namespace cudatidy {

struct Task : Unit {
  /// It may hold a finding, or be linked to a file that does.
  bool Needed = true;
  /// It was not asked for, but includes a header that was.
  bool IsContext = false;
  /// It is parsed alone only if no file that includes it reads it.
  bool IsIncluded = false;
};

/// Sorted by path.
llvm::Expected<std::vector<Task>> plan(Project &Sources);

} // namespace cudatidy

#endif
