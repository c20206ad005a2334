// The files that a run reads only for what they show of those that were named.
#ifndef CUDATIDY_RUN_SURROUNDINGS_H
#define CUDATIDY_RUN_SURROUNDINGS_H

#include "project/Neighbours.h"
#include "run/Plan.h"
#include "support/Cache.h"

namespace cudatidy {

struct Surroundings {
  /// The nearest, which are parsed if need be.
  std::vector<const Unit *> Near;
  /// The rest of their programs, of use only where the cache has them.
  std::vector<const Unit *> Far;
};

/// Of one file.
Surroundings surroundingsOf(const Unit &File, unsigned Nearest,
                            NeighbourFinder &Finder,
                            const IgnoreRules &Excluded, Cache &Store);

/// Also marks a task as needed if its neighbours may bring a finding into it.
Surroundings surround(llvm::MutableArrayRef<Task> Tasks, Project &Sources,
                      NeighbourFinder &Finder, const IgnoreRules &Excluded,
                      Cache &Store);

} // namespace cudatidy

#endif
