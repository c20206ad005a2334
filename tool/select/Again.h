// A second run over the same files, to see what other text would give.
#ifndef CUDATIDY_SELECT_AGAIN_H
#define CUDATIDY_SELECT_AGAIN_H

#include "run/Run.h"

namespace cudatidy {

/// Options that name the files for which \p Asked gave \p All. A shard is named
/// by its files, since other text may be shared out otherwise.
inline Options sameFiles(Options Asked, const Results &All) {
  if (Asked.Paths.empty() || Asked.ShardCount > 1) {
    if (!All.Neighbours)
      Asked.Neighbours = 0;
    Asked.Paths.clear();
    for (const FileReport &File : All.Files)
      Asked.Paths.push_back(File.Path);
  }
  Asked.ShardIndex = 0;
  Asked.ShardCount = 1;
  Asked.Dumps = 0;
  return Asked;
}

} // namespace cudatidy

#endif
