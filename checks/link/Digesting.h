// The part of linking that needs only one module, and so is cached with it.
#ifndef CUDATIDY_LINK_DIGESTING_H
#define CUDATIDY_LINK_DIGESTING_H

#include "ir/Module.h"

namespace cudatidy::ir {

/// Gives each function its Digest, and each global its hash. The module's paths
/// and texts must be final.
void digest(Module &M);

// Its parts.
SizeFacts sizeFactsOf(const Function &F, const Module &In);
void addHashes(Module &M);

} // namespace cudatidy::ir

#endif
