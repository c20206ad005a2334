// Which files the last runs on whole folders found to be linked.
#ifndef CUDATIDY_RUN_LINKINDEX_H
#define CUDATIDY_RUN_LINKINDEX_H

#include "link/Outline.h"
#include "support/Cache.h"

namespace cudatidy {

/// Keeps in the cache, for each of \p Modules, the paths of its group.
void indexLinks(llvm::ArrayRef<const ir::Outline *> Modules, Cache &Store);

/// The paths in the group of \p Path. They may be out of date.
std::vector<std::string> indexedLinks(llvm::StringRef Path, Cache &Store);

} // namespace cudatidy

#endif
