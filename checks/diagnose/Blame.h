// Where a mistake lies, and the edit that mends it.
#ifndef CUDATIDY_DIAGNOSE_BLAME_H
#define CUDATIDY_DIAGNOSE_BLAME_H

#include "rules/Rule.h"

namespace cudatidy::rules {

using Edits = std::vector<std::pair<Site, std::string>>;

struct Verdict {
  const Suspicion *Fault = nullptr;
  Site At;
  /// At is an expression that has the faulty value.
  bool AtCulprit = false;
  Edits Fix;
  /// The function that the fix changes.
  const ir::Function *Edited = nullptr;
};

/// The steps that the faulty part of a value took, from its use backwards.
std::vector<const Step *> routeOf(const Suspicion &S);

/// An expression is edited only if each of its evaluations, of which
/// \p Evaluations tells the number, serves nothing but these faults.
std::vector<Verdict>
blame(llvm::ArrayRef<const Suspicion *> Faults,
      llvm::function_ref<unsigned(const Site &)> Evaluations);

/// The edits that apply \p S's remedy at \p At, or none if it does not suit.
Edits editsAt(const Step &At, const Suspicion &S);
/// The statement that sets a zero field to 1 just before the call.
Edits editsBeforeCall(const Suspicion &S);

Finding render(const Verdict &V);

} // namespace cudatidy::rules

#endif
