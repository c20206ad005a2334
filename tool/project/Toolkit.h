// Where CUDA's headers are: in a toolkit, or where conda or pip put them.
#ifndef CUDATIDY_PROJECT_TOOLKIT_H
#define CUDATIDY_PROJECT_TOOLKIT_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace cudatidy {

struct Toolkit {
  std::string Root;
  std::string Include;
  /// As CUDA_VERSION gives it: 12040 is 12.4.
  unsigned Version = 0;
  /// The other components' headers, where each has a folder of its own.
  std::vector<std::string> Components = {};
};

/// \p Root is a toolkit, its include folder, or a conda or Python environment.
std::optional<Toolkit> toolkitAt(llvm::StringRef Root);

/// Looks in the usual places. This program is installed under \p Prefix.
std::optional<Toolkit> findToolkit(llvm::StringRef Prefix);

/// A shell command that puts the headers where findToolkit() looks, with a
/// package manager that this machine has. Empty if it has none.
std::string toolkitInstallCommand(llvm::StringRef Prefix);

} // namespace cudatidy

#endif
