// The modules of an open file's neighbours, kept up to date in the background.
#ifndef CUDATIDY_EDITORS_LINKED_H
#define CUDATIDY_EDITORS_LINKED_H

#include "editors/Recover.h"

namespace cudatidy {

/// Starts to look for them again. \p Path is absolute, with its links.
void refreshNeighbours(llvm::StringRef Path, const Options &Asked,
                       const Toolchain &Tools);

/// The last ones found for the real \p Path. Only the first call waits.
SharedModules neighboursOf(llvm::StringRef Path);

} // namespace cudatidy

#endif
