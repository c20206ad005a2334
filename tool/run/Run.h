// From options to findings: the one way in for every subcommand.
#ifndef CUDATIDY_RUN_RUN_H
#define CUDATIDY_RUN_RUN_H

#include "ir/Module.h"
#include "model/Finding.h"
#include "parse/Job.h"
#include "project/Options.h"

namespace cudatidy {

struct FileReport {
  enum StatusType : uint8_t { Analysed, Partial, Failed };
  std::string Path;
  StatusType Status = Analysed;
  /// Why it is partial or failed, and what had to be guessed.
  std::string Reason;
  std::vector<ParseError> Errors;
};

llvm::StringRef statusName(FileReport::StatusType Status);

/// A copy or set call that the analysis did not run.
struct UncheckedCall {
  std::string Path;
  unsigned Line = 0;
  /// Neither names a place, so the calls with one cause have the same two.
  /// Each is a phrase in lower case.
  std::string Reason, Cure;
};

/// Of the selected files and the project's headers that they include.
struct CallCoverage {
  /// The copy and set calls in their text, outside comments and `#if 0`.
  size_t Calls = 0;
  /// Sorted by place.
  std::vector<UncheckedCall> Unchecked;

  size_t checked() const { return Calls - Unchecked.size(); }
};

/// What a GPU made of a finding.
struct GpuTrial {
  std::string Verdict, Evidence, Gpu;
  /// "program" or "witness": which of the two was run.
  std::string Source;
  /// What a witness takes from the analysis, and does not test.
  std::string Assumed;
};

struct Results {
  /// Sorted by path.
  std::vector<FileReport> Files;
  /// Sorted by place, each once, less those that NOLINT or a filter hides.
  std::vector<Finding> Findings;
  CallCoverage Coverage;
  /// One for each finding after `confirm`, and otherwise none.
  std::vector<GpuTrial> Trials;
  /// The text that the findings' places in each file refer to.
  llvm::StringMap<std::string> Texts;
  /// Translation units that were parsed now, and that came from the cache.
  unsigned Parses = 0, CacheHits = 0;
  /// Files that were read only since they are linked to a named one.
  unsigned Neighbours = 0;

  llvm::StringRef textOf(llvm::StringRef Path) const {
    auto Found = Texts.find(Path);
    return Found == Texts.end() ? llvm::StringRef() : Found->second;
  }
};

/// Fails if nothing can be analysed. Trouble with one file is in its report.
llvm::Expected<Results> run(const Options &Asked);

} // namespace cudatidy

#endif
