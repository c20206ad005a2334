// Changes as a patch that `git apply` takes.
#ifndef CUDATIDY_FIX_PATCH_H
#define CUDATIDY_FIX_PATCH_H

#include "fix/Draft.h"

namespace cudatidy {

/// \p Name is the file's path from where the patch will be applied.
void printPatch(const FileChange &File, llvm::StringRef Name,
                llvm::raw_ostream &Out);

} // namespace cudatidy

#endif
