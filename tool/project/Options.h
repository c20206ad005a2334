// What the user asked for.
#ifndef CUDATIDY_PROJECT_OPTIONS_H
#define CUDATIDY_PROJECT_OPTIONS_H

#include "support/Workers.h"
#include <optional>
#include <string>
#include <vector>

namespace cudatidy {

struct Options {
  std::vector<std::string> Paths;
  std::vector<std::string> Excludes;
  /// How many linked files may be parsed for the sake of one that was named.
  unsigned Neighbours = 4;
  /// Share number ShardIndex, from 0, of ShardCount.
  unsigned ShardIndex = 0, ShardCount = 1;

  /// The database or its folder; empty to look for one.
  std::string BuildPath;
  /// What follows `--`, which takes the database's place.
  std::optional<std::vector<std::string>> FixedFlags;
  std::vector<std::string> ExtraArgsBefore, ExtraArgs;
  std::string CudaPath;

  std::string Checks;
  /// YAML that takes the place of every .clang-tidy, if not empty.
  std::string Config;
  /// Turns on the Strict option of every check, whatever they say.
  bool Strict = false;

  Limits Allowed;
  /// Empty for no cache.
  std::string CacheFolder;
  uint64_t CacheBytes = uint64_t(1) << 30;
  /// Precompile the prelude, and skip the bodies and files that cannot matter.
  bool Shortcuts = true;
  /// A bit for each DumpKind.
  unsigned Dumps = 0;

  bool Verbose = false, Quiet = false;
  bool Profile = false;
  Progress::StyleType Shows = Progress::Silent;
};

} // namespace cudatidy

#endif
