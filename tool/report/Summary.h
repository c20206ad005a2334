// What a run covered, and what it would take to cover the rest.
#ifndef CUDATIDY_REPORT_SUMMARY_H
#define CUDATIDY_REPORT_SUMMARY_H

#include "run/Run.h"

namespace cudatidy {

/// The unchecked calls that have one reason and one cure, sorted by place.
struct Cause {
  std::vector<const UncheckedCall *> Calls;

  const UncheckedCall &first() const { return *Calls.front(); }
  /// With the count, the reason and the cure, and no place.
  std::string describe() const;
};

/// Those that cost the most calls come first.
std::vector<Cause> causesOf(const CallCoverage &Coverage);

/// "checked N of M copies".
std::string describe(const CallCoverage &Coverage);
/// As in "1 file" and "2 files".
std::string counted(size_t Count, llvm::StringRef Noun);

struct SummaryDetail {
  bool Verbose = false;
  /// Name each partial file, however many there are.
  bool EachPartialFile = false;
};

void printSummary(const Results &All, SummaryDetail Detail,
                  llvm::raw_ostream &Out);

} // namespace cudatidy

#endif
