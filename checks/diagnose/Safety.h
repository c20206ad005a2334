// Whether an edit reaches only what is wrong.
#ifndef CUDATIDY_DIAGNOSE_SAFETY_H
#define CUDATIDY_DIAGNOSE_SAFETY_H

#include "diagnose/Rule.h"
#include "diagnose/Sight.h"

namespace cudatidy::rules {

/// For each step on a faulty route, those that took the value from it.
using Takers = llvm::DenseMap<const Step *, llvm::SmallVector<const Step *, 1>>;

/// Whether every reference that an edit at \p At would reach, in any build, is
/// one of the faults in \p Faulty, and holds the new value.
bool reachesOnlyFaults(const Step &At, const Suspicion &S, const Takers &Faulty,
                       const Sight &Seen);

} // namespace cudatidy::rules

#endif
