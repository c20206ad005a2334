// Judges findings by what a run of the program did.
#ifndef CUDATIDY_CONFIRM_OBSERVED_JUDGE_H
#define CUDATIDY_CONFIRM_OBSERVED_JUDGE_H

#include "confirm/Verdicts.h"
#include "confirm/observed/Recording.h"

namespace cudatidy::observed {

/// A bundle's file "claims". The observations repeat it, so that they outlast
/// lines that move and not code that changes.
std::string listClaims(llvm::ArrayRef<Finding> Findings);

/// One verdict for each finding.
std::vector<confirm::Verdict> judge(llvm::ArrayRef<Finding> Findings,
                                    const Recording &Run);

} // namespace cudatidy::observed

#endif
