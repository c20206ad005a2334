// Where a mistake lies, and the edit that mends it.
#ifndef CUDATIDY_DIAGNOSE_BLAME_H
#define CUDATIDY_DIAGNOSE_BLAME_H

#include "diagnose/Callers.h"
#include "diagnose/Edits.h"

namespace cudatidy::rules {

/// Where a fault is reported, and how it is mended.
struct Blame {
  const Suspicion *Fault = nullptr;
  Site At;
  /// At is an expression that has the faulty value.
  bool AtCulprit = false;
  Edits Fix;
  /// The function that At lies in, and its run.
  const ir::Function *In = nullptr;
  const Activation *During = nullptr;
  /// The run of a wrapper that is right, if its caller is to blame.
  const Activation *Wrapper = nullptr;
  /// An edit belongs at At, if the values that were seen are all that arrive.
  bool WantsEdit = false;
};

/// The steps that the faulty part of a value took, from its use backwards.
std::vector<const Step *> routeOf(const Suspicion &S);

/// One for each fault. An expression is edited only if each of its evaluations
/// serves nothing but these faults. With no \p Calls, no wrapper is taken to be
/// right.
std::vector<Blame> blame(llvm::ArrayRef<const Suspicion *> Faults,
                         const Sight &Seen, const Callers *Calls);

/// \p InWrapper is the blame for the same fault if no wrapper is right.
Finding render(const Blame &Placed, const Blame &InWrapper);

} // namespace cudatidy::rules

#endif
