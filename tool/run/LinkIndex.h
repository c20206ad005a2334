// Which files the last runs on whole folders found to be linked.
#ifndef CUDATIDY_RUN_LINKINDEX_H
#define CUDATIDY_RUN_LINKINDEX_H

#include "link/Outline.h"
#include "support/Cache.h"

namespace cudatidy {

struct IndexedLinks {
  std::vector<std::string> Group;
  /// The real paths that the run was given; none if a database gave its files.
  std::vector<std::string> Scope;
};

/// Keeps those in the cache for each of \p Modules.
void indexLinks(llvm::ArrayRef<const ir::Outline *> Modules,
                const std::vector<std::string> &Scope, Cache &Store);

/// They may be out of date.
IndexedLinks indexedLinks(llvm::StringRef Path, Cache &Store);

} // namespace cudatidy

#endif
