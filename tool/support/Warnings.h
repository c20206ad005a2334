// What the user should know of a run that goes on all the same.
#ifndef CUDATIDY_SUPPORT_WARNINGS_H
#define CUDATIDY_SUPPORT_WARNINGS_H

#include "llvm/ADT/Twine.h"

namespace cudatidy {

/// Prints to stderr, unless this process has already said the same.
void warnOnce(const llvm::Twine &Message);

} // namespace cudatidy

#endif
