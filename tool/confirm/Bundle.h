// A folder with the witnesses and the observer, that needs only the CUDA
// toolkit and a shell.
#ifndef CUDATIDY_CONFIRM_BUNDLE_H
#define CUDATIDY_CONFIRM_BUNDLE_H

#include "confirm/Witness.h"
#include "llvm/Support/Error.h"

namespace cudatidy::confirm {

/// \p Folder must be new, empty or an earlier bundle, which is then replaced.
/// \p Claims is for the observer: see observed::listClaims().
llvm::Error writeBundle(llvm::StringRef Folder,
                        llvm::ArrayRef<Witness> Witnesses,
                        llvm::StringRef Claims = "");

/// A file that every bundle has; empty if there is none of that name.
llvm::StringRef harnessFile(llvm::StringRef Name);

} // namespace cudatidy::confirm

#endif
