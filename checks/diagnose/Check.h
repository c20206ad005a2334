// The way in for every front end: modules to findings.
#ifndef CUDATIDY_DIAGNOSE_CHECK_H
#define CUDATIDY_DIAGNOSE_CHECK_H

#include "link/Outline.h"
#include "model/Finding.h"
#include <functional>

namespace cudatidy {

struct OptionInfo {
  llvm::StringRef Name;
  /// 0 or 1 for a switch.
  int64_t Default;
  bool IsSwitch;
};

struct CheckInfo {
  llvm::StringRef Name;
  /// One line, in lower case, with no full stop.
  llvm::StringRef Summary;
  std::vector<OptionInfo> Options;
};

/// The most specific first, which is the order in which they claim a mistake.
llvm::ArrayRef<CheckInfo> allChecks();

/// The configuration that holds for a file. An empty member means defaults.
struct Settings {
  std::function<bool(llvm::StringRef Check, llvm::StringRef Path)> IsEnabled;
  std::function<std::optional<int64_t>(
      llvm::StringRef Check, llvm::StringRef Option, llvm::StringRef Path)>
      Option;
};

struct Report {
  /// Sorted by place, each once. NOLINT comments are for the caller to apply.
  std::vector<Finding> Findings;
  /// The paths of the modules in which the work budget ran out.
  std::vector<std::string> Unfinished;
};

/// Splits the positions in \p Modules into the groups between which no value
/// can travel.
std::vector<std::vector<size_t>>
linkGroups(llvm::ArrayRef<const ir::Outline *> Modules);

/// Checks one such group, or one module alone. Calls may run in parallel.
Report check(llvm::ArrayRef<const ir::Module *> Group, const Settings &Config);

} // namespace cudatidy

#endif
