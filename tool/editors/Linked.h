// The files that are linked to an open one, as they are saved.
#ifndef CUDATIDY_EDITORS_LINKED_H
#define CUDATIDY_EDITORS_LINKED_H

#include "editors/Recover.h"

namespace cudatidy {

class LinkedFiles {
public:
  LinkedFiles() = default;
  /// Parses the nearest, and takes the rest of the program from the cache of a
  /// run on its folder. \p Path is a real one.
  LinkedFiles(const std::string &Path, const Options &Asked,
              const Toolchain &Tools);

  /// Whether one of them, or a header of theirs, has been saved since.
  bool haveChanged() const;
  Verdict judge(const Review &Asked, const Lowered &Own,
                std::string &Ledger) const;

private:
  std::vector<Parsed> Files;
  llvm::sys::TimePoint<> Begun = std::chrono::system_clock::now();
};

} // namespace cudatidy

#endif
