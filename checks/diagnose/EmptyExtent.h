// The test for an empty extent, which two checks share.
#ifndef CUDATIDY_DIAGNOSE_EMPTYEXTENT_H
#define CUDATIDY_DIAGNOSE_EMPTYEXTENT_H

#include "diagnose/Rule.h"

namespace cudatidy::rules {

/// Reports the last axis of \p T that is zero or unset by mistake, if any is.
Suspicion *reportZeroExtent(Context &C, const Transfer &T,
                            llvm::StringRef Consequence);

} // namespace cudatidy::rules

#endif
