// Runs the checks on linked modules in workers, behind the cache.
#ifndef CUDATIDY_RUN_CHECKING_H
#define CUDATIDY_RUN_CHECKING_H

#include "diagnose/Check.h"
#include "project/Config.h"
#include "run/Parsing.h"

namespace cudatidy {

/// One file's modules. The device side is there only if it may differ.
struct Sides {
  Shelved Host, Device;
  /// If not empty, they take the place of the file's other modules, together
  /// with those of other files in the same layer.
  std::string Layer;
  /// It is here only for what it shows of the others.
  bool IsNeighbour = false;
};

struct Checked : Report {
  /// For each module whose check died, its path and how.
  std::vector<std::pair<std::string, std::string>> Failures;
  /// The path and the text of each file in which the findings have a place.
  std::vector<std::pair<std::string, std::string>> Texts;
};

/// The findings are in no order, and one may come more than once. \p Guesses
/// are linked only to each other, and add only findings and calls reached.
llvm::Expected<Checked> checkAll(llvm::ArrayRef<const Sides *> Files,
                                 llvm::ArrayRef<const Sides *> Guesses,
                                 Configs &Configuration, const Options &Asked,
                                 Cache &Store, const Shelf &Room);

} // namespace cudatidy

#endif
