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
  /// That of most of its findings. One that works by luck is milder.
  Severity Level = Severity::Error;
};

/// A check comes before those that it supersedes.
llvm::ArrayRef<CheckInfo> allChecks();

/// What --dump can show, as the numbers of bits.
enum DumpKind : unsigned { DumpIR, DumpEvents, DumpUnits };

/// The configuration that holds for a file. An empty member means defaults.
struct Settings {
  std::function<bool(llvm::StringRef Check, llvm::StringRef Path)> IsEnabled;
  std::function<std::optional<int64_t>(
      llvm::StringRef Check, llvm::StringRef Option, llvm::StringRef Path)>
      Option;
  /// A bit for each DumpKind.
  unsigned Dumps = 0;
  /// Report::Ledger of an earlier check with the same configuration, if any.
  llvm::StringRef Ledger;
};

struct Report {
  /// Sorted by place, each once. NOLINT comments are for the caller to apply.
  std::vector<Finding> Findings;
  /// The paths of the modules in which a limit left work undone, each with the
  /// reason.
  std::vector<std::pair<std::string, std::string>> Unfinished;
  /// The calls of copies and sets that were checked.
  std::vector<Place> Reached;
  /// What Settings::Dumps asks for.
  std::string Dump;

  // These two are for the next check, and are not stored with the findings.
  /// What spares the entry points that an edit does not affect.
  std::string Ledger;
  /// How many runs of entry points there were, and how many it spared.
  unsigned Runs = 0, Spared = 0;
};

template <class Archive> void fields(Archive &A, Report &R) {
  A(R.Findings, R.Unfinished, R.Reached, R.Dump);
}

/// Checks modules that ir::linkGroups put together, or one module alone. They
/// must be digested. Calls on different modules may run in parallel.
Report check(llvm::ArrayRef<const ir::Module *> Group, const Settings &Config);

} // namespace cudatidy

#endif
