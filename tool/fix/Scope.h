// The files that --fix may edit: the project's own.
#ifndef CUDATIDY_FIX_SCOPE_H
#define CUDATIDY_FIX_SCOPE_H

#include "project/Ignore.h"
#include "run/Run.h"
#include <set>

namespace cudatidy {

class FixScope {
public:
  FixScope(const Options &Asked, const Results &All);

  /// Why the real \p Path is not ours to edit; empty if it is.
  llvm::StringRef objectionTo(llvm::StringRef Path) const;

private:
  /// The projects that the paths on the command line lie in.
  std::set<std::string> Roots;
  /// Files that the user named, and so asked for though git may ignore them.
  std::set<std::string, std::less<>> Named;
  IgnoreRules Excluded;
};

} // namespace cudatidy

#endif
