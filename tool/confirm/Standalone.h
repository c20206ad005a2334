// A witness as one file, for a bug report.
#ifndef CUDATIDY_CONFIRM_STANDALONE_H
#define CUDATIDY_CONFIRM_STANDALONE_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace cudatidy::confirm {

/// \p Witness with the parts of the harness that it uses, in place of their
/// headers.
std::string standAlone(llvm::StringRef Witness);

} // namespace cudatidy::confirm

#endif
