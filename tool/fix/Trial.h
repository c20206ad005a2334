// Parses and checks fixed text in memory, to learn which fixes are good.
#ifndef CUDATIDY_FIX_TRIAL_H
#define CUDATIDY_FIX_TRIAL_H

#include "fix/Draft.h"
#include "run/Run.h"

namespace cudatidy {

/// The fixes of \p Wanted that together remove their findings from \p All, and
/// add neither an error nor a finding. The user is told of each other one.
llvm::Expected<Draft> keepGoodFixes(const Draft &Wanted,
                                    const Draft::Originals &Sources,
                                    const Results &All, const Options &Asked);

} // namespace cudatidy

#endif
