// Whether an edit changes all that is wrong, and nothing else.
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

/// Whether the faulty operation and its memory are the same in every build
/// that has the text at \p Edited.
bool isSameInEveryBuild(const Suspicion &S, const Site &Edited,
                        const Sight &Seen);

/// Whether the remedy's premises have their values in every build.
bool hasSteadyPremises(const Suspicion &S, const Site &Edited,
                       const Sight &Seen);

/// Whether the first of \p Route reads a variable that may itself be the
/// mistake, and that other code reads too.
bool mendsOnlyPart(llvm::ArrayRef<const Step *> Route, const Suspicion &S,
                   const Takers &Faulty, const Sight &Seen);

/// Whether no build or path that was not seen can bring another value to the
/// first of \p Route.
bool hasOnlySeenSources(llvm::ArrayRef<const Step *> Route, const Suspicion &S,
                        const Sight &Seen);

} // namespace cudatidy::rules

#endif
