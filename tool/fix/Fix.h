// Writes findings' fixes to the user's files.
#ifndef CUDATIDY_FIX_FIX_H
#define CUDATIDY_FIX_FIX_H

#include "run/Run.h"

namespace cudatidy {

struct FixOutcome {
  unsigned Applied = 0;
  /// Fixes that overlap an earlier one, and that a second run would apply.
  unsigned Deferred = 0;
  /// Why a file that was ours to edit could not be, one line for each.
  std::vector<std::string> Problems;
};

/// Makes the fixes that stand a trial in memory, each whole or not at all. With
/// a \p Patch, the changes are printed there and no file is written.
FixOutcome applyFixes(const Results &All, const Options &Asked,
                      llvm::raw_ostream *Patch);

} // namespace cudatidy

#endif
