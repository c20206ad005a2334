// Keeps findings on the screen while an edited text is being checked.
#ifndef CUDATIDY_EDITORS_CARRY_H
#define CUDATIDY_EDITORS_CARRY_H

#include "tidy/Review.h"

namespace cudatidy {

/// \p Old as it stands once the file at \p Path has gone from \p Before to
/// \p After. A finding that the edit touched is gone, and so is every fix.
Verdict carry(Verdict Old, llvm::StringRef Path, llvm::StringRef Before,
              llvm::StringRef After);

} // namespace cudatidy

#endif
