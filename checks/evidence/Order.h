// What happens before what: on the GPU's streams, and between them and the
// host.
#ifndef CUDATIDY_EVIDENCE_ORDER_H
#define CUDATIDY_EVIDENCE_ORDER_H

#include "evidence/Statements.h"
#include "evidence/Sweep.h"
#include "evidence/Work.h"
#include <functional>

namespace cudatidy::evidence {

/// Two uses of one piece of memory that nothing orders, on any path.
struct Conflict {
  const Work *First, *Second;
  const Region *OfFirst, *OfSecond;
  /// Second lies in the pass after First's.
  bool IsInNextPass = false;
  /// A wait between them that a release build lacks.
  const Event *DebugWait = nullptr;
};

/// One recording of a graph.
struct Capture {
  const Wait *Begin = nullptr;
  /// Null if it ends out of sight.
  const Wait *End = nullptr;
  std::vector<const Work *> Captured;
  /// The copies and sets that are called meanwhile and do not join it.
  std::vector<const Work *> Beside;
  /// The calls through which the program may learn of it.
  std::vector<const Event *> Questions;
  /// The graph's copies may be replaced after it is made.
  bool MayChange = false;
};

class Order {
public:
  /// The order is that of a release build, which lacks the code at the sites
  /// that \p IsForDebugging accepts.
  Order(const Trace &Run, std::function<bool(const Site &)> IsForDebugging);
  bool isForDebugging(const Event &Op) const;

  /// In the order of the trace.
  auto all() const { return llvm::make_second_range(Works); }
  /// In the order of their first operations.
  llvm::ArrayRef<Conflict> conflicts() const { return Conflicts; }
  llvm::ArrayRef<Capture> captures() const { return Captures; }
  const Statements &statements() const { return Grouped; }
  /// The events that wait for \p Queued, or record a mark after it.
  std::vector<const Event *> waitsFor(const Work &Queued) const;
  /// Whether \p Moved would conflict with nothing if it were queued on \p On.
  bool isSafeOn(const Work &Moved, const Stream &On);

private:
  class Search;

  // Captures.cpp
  void findCapture(const History &Begin);
  void fillGraphLaunches();

  // Order.cpp
  void findPollingLoops();
  bool shareLoop(const Event &Op, const History &Other) const;
  const Work *workAt(const History &At) const;
  /// On the one path that \p First lies on.
  std::vector<Conflict> conflictsOf(const Work &First) const;
  bool holdsOnAllPaths(const Conflict &Found,
                       llvm::ArrayRef<Conflict> All) const;

  const Trace &Run;
  const std::function<bool(const Site &)> IsForDebugging;
  const Statements Grouped;
  const Sweep Paths;
  /// By the numbers of their histories.
  std::map<unsigned, Work> Works;
  llvm::DenseMap<const Event *, unsigned> Numbers;
  std::vector<Capture> Captures;
  std::vector<Conflict> Conflicts;
};

} // namespace cudatidy::evidence

#endif
