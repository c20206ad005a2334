// Runs the checks on linked modules in workers, behind the cache.
#ifndef CUDATIDY_RUN_CHECKING_H
#define CUDATIDY_RUN_CHECKING_H

#include "diagnose/Check.h"
#include "project/Config.h"
#include "run/Parsing.h"

namespace cudatidy {

/// One file's modules. The device side is there only if it differs.
struct Sides {
  Shelved Host, Device;
};

struct Checked : Report {
  /// For each module whose check died, its path and how.
  std::vector<std::pair<std::string, std::string>> Failures;
  /// The files in which the findings have a place.
  std::vector<SourceFile> Texts;
  /// What the findings' proofs point into, if they were kept.
  std::vector<std::unique_ptr<ir::Module>> Modules;
};

/// The findings are in no order, and one may come more than once.
llvm::Expected<Checked> checkAll(llvm::ArrayRef<Sides> Files,
                                 Configs &Configuration, const Options &Asked,
                                 Cache &Store, const Shelf &Room);

} // namespace cudatidy

#endif
