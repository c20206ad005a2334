// A device function without the arithmetic that no address depends on.
#ifndef CUDATIDY_LINK_SLICE_H
#define CUDATIDY_LINK_SLICE_H

#include "link/Program.h"

namespace cudatidy::engine {

/// Whether a value of type \p T may lead to other memory.
bool holdsPointer(const ir::Type *T);

/// The statements of \p F that use a pointer or a global, and those that decide
/// where and whether they do. Any other local reads as unknown.
ir::Node sliceOf(const ir::Function &F, const Program &Code);

} // namespace cudatidy::engine

#endif
