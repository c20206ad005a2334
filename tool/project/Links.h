// Which files may exchange values, judged by the names that they show.
#ifndef CUDATIDY_PROJECT_LINKS_H
#define CUDATIDY_PROJECT_LINKS_H

#include "project/Includes.h"

namespace cudatidy {

/// For each unit, the index of the first unit that it may be linked with.
std::vector<size_t> linkUnits(llvm::ArrayRef<const Closure *> Units);

} // namespace cudatidy

#endif
