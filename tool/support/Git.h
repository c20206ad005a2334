// Asks git about a checkout that nobody has vouched for.
#ifndef CUDATIDY_SUPPORT_GIT_H
#define CUDATIDY_SUPPORT_GIT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cudatidy {

/// Runs git with no hook, monitor, filter or transport, since a checkout's
/// configuration may name any program for those.
class Git {
public:
  /// \p Top is the checkout's top folder.
  static llvm::Expected<Git> open(llvm::StringRef Top);

  /// What git prints, or else the first line of its complaint. For plumbing
  /// that only reads, and that stays out of submodules.
  llvm::Expected<std::string>
  run(llvm::ArrayRef<llvm::StringRef> Arguments) const;

private:
  std::string Program;
  std::vector<std::string> Flags;
};

} // namespace cudatidy

#endif
