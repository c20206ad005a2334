// The text of fixes.
#ifndef CUDATIDY_DIAGNOSE_EDITS_H
#define CUDATIDY_DIAGNOSE_EDITS_H

#include "diagnose/Rule.h"

namespace cudatidy::rules {

using Edits = std::vector<std::pair<Site, std::string>>;

/// The edits that apply \p S's remedy at \p At, or none if it does not suit.
Edits editsAt(const Step &At, const Suspicion &S);
/// The statement that sets a zero field to 1 just before the call.
Edits editsBeforeCall(const Suspicion &S);

/// As editsAt, in Fortran's syntax.
Edits fortranEditsAt(const Step &At, const Suspicion &S);
/// Replaces \p At, on continuation lines if its own would grow too long.
Edits fortranEdit(const Site &At, std::string Text, const ir::Function &In);

} // namespace cudatidy::rules

#endif
