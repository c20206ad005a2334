// Which files the last runs on whole folders found to be linked.
#ifndef CUDATIDY_RUN_LINKINDEX_H
#define CUDATIDY_RUN_LINKINDEX_H

#include "link/Outline.h"
#include "support/Cache.h"

namespace cudatidy {

struct RunScope {
  /// The real paths that it was given; none if a database gave the files.
  std::vector<std::string> Paths;
  /// The sources for which others stood, sorted. It left them out.
  std::vector<std::string> Covered;
};

struct IndexedLinks {
  std::vector<std::string> Group;
  /// Of the run that found the group.
  RunScope Scope;
};

/// Keeps those in the cache for each of \p Modules.
void indexLinks(llvm::ArrayRef<const ir::Outline *> Modules,
                const RunScope &Scope, Cache &Store);

/// They may be out of date.
IndexedLinks indexedLinks(llvm::StringRef Path, Cache &Store);

} // namespace cudatidy

#endif
