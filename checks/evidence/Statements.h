// The events that are one run of one statement, and when that is run.
#ifndef CUDATIDY_EVIDENCE_STATEMENTS_H
#define CUDATIDY_EVIDENCE_STATEMENTS_H

#include "model/Event.h"
#include <map>

namespace cudatidy::evidence {

class Statements {
public:
  explicit Statements(const Trace &Run);

  /// \p Op and its like on other paths, in order.
  llvm::ArrayRef<const Event *> runsOf(const Event &Op) const {
    return Runs.at(keyOf(Op));
  }
  /// Whether \p Op needs a condition that \p Other does not. The tests of loops
  /// do not count.
  bool isConditional(const Event &Op, const Event &Other) const;
  /// Whether no condition, and no two that may be related, can keep the two
  /// from both running.
  bool runTogether(const Event &A, const Event &B) const;
  bool runsInEachPass(const Event &Op, const BackEdge &Loop) const;

private:
  using Key = std::array<unsigned, 5>;
  static Key keyOf(const Event &Op) {
    return {Op.Sort, Op.When, Op.BatchEntry, Op.At.Offset, Op.At.Length};
  }
  /// What holds on all the paths that reach the statement.
  llvm::SmallVector<const Guard *, 8> guardsOf(const Event &Op) const;

  bool isLoopTest(const Guard &G) const;

  std::map<Key, llvm::SmallVector<const Event *, 1>> Runs;
  llvm::DenseSet<const Symbol *> LoopTests;
};

} // namespace cudatidy::evidence

#endif
