// The headers that are not the project's: CUDA's, Clang's, the system's, ours.
#ifndef CUDATIDY_PROJECT_TOOLCHAIN_H
#define CUDATIDY_PROJECT_TOOLCHAIN_H

#include "project/Toolkit.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace cudatidy {

struct Toolchain {
  /// \p CudaPath is the user's choice of toolkit, if not empty.
  static llvm::Expected<Toolchain> find(llvm::StringRef CudaPath);

  /// Names the cure if there is no toolkit.
  llvm::Error requireToolkit() const;

  std::optional<Toolkit> Cuda;
  /// Empty if HIP's headers are not installed.
  std::string HipInclude;
  /// Clang's resource folder.
  std::string Resources;
  /// share/cuda-tidy, found from the running program.
  std::string Shared;
  /// The compiler and the flags that every parse begins with.
  std::vector<std::string> Command;
  /// What that command searches for `#include <...>`.
  std::vector<std::string> SystemFolders;
};

} // namespace cudatidy

#endif
