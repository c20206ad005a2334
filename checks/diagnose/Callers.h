// Whether a fault that shows in a function is that function's or its caller's.
#ifndef CUDATIDY_DIAGNOSE_CALLERS_H
#define CUDATIDY_DIAGNOSE_CALLERS_H

#include "diagnose/Rule.h"
#include <set>

namespace cudatidy::rules {

class Callers {
public:
  /// Notes the calls through which each transfer of \p Run was reached, and
  /// which of them gave none of \p Found.
  void add(const Trace &Run, const std::deque<Suspicion> &Found);

  /// The outermost run of a function that is right and was called wrongly for
  /// \p S, or null if the fault lies where it shows.
  const Activation *wronglyCalled(const Suspicion &S) const;

private:
  /// A transfer's place, and that of a function on the way to it.
  using Way = std::pair<Site::Key, Site::Key>;
  /// The calls of that function with which the transfer is known to be right.
  std::map<Way, std::set<Site::Key>> RightCalls;
};

} // namespace cudatidy::rules

#endif
