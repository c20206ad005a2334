// Which of Clang's flags only say how code is to be read. The flags in a
// checkout are not trusted: others can write files, load plugins or run tools.
#ifndef CUDATIDY_PROJECT_CLANGFLAGS_H
#define CUDATIDY_PROJECT_CLANGFLAGS_H

#include "llvm/ADT/ArrayRef.h"
#include <string>
#include <vector>

namespace cudatidy {

struct ClangFlag {
  enum EffectType : uint8_t {
    /// It may change what the code means.
    Shapes,
    /// It does no harm, and changes nothing that is analysed.
    Idle,
    /// It hands Words on to the compiler proper, as -Xclang does.
    Forwards,
    /// It is not known to be harmless.
    Refused,
    /// A word that is no flag.
    Input,
    Unknown,
  };
  EffectType Effect;
  /// The flag and its values, as Clang may be given them.
  std::vector<std::string> Words;
};

/// Takes one flag and its values from the front of \p Rest.
ClangFlag takeClangFlag(llvm::ArrayRef<std::string> &Rest,
                        bool AsClangCl = false);

/// \p Flags less those that are refused.
std::vector<std::string> harmlessFlags(llvm::ArrayRef<std::string> Flags,
                                       bool AsClangCl = false);

/// The same for a whole command, compiler first.
std::vector<std::string> harmlessCommand(llvm::ArrayRef<std::string> Command);

} // namespace cudatidy

#endif
