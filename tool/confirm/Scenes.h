// Witnesses for faults that do not lie in a transfer's layout.
#ifndef CUDATIDY_CONFIRM_SCENES_H
#define CUDATIDY_CONFIRM_SCENES_H

#include "model/Evidence.h"
#include "llvm/Support/Error.h"

namespace cudatidy::confirm {

/// The program that plays \p Proof's scene from bundle/scenes.h.
llvm::Expected<std::string> writeScene(const Evidence &Proof);

} // namespace cudatidy::confirm

#endif
