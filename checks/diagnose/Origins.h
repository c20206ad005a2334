// Whether the value that an edit changes always comes from where it was seen
// to.
#ifndef CUDATIDY_DIAGNOSE_ORIGINS_H
#define CUDATIDY_DIAGNOSE_ORIGINS_H

#include "diagnose/Safety.h"

namespace cudatidy::rules {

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
