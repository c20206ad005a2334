// The text of fixes.
#ifndef CUDATIDY_DIAGNOSE_EDITS_H
#define CUDATIDY_DIAGNOSE_EDITS_H

#include "diagnose/Rule.h"
#include "diagnose/Sight.h"

namespace cudatidy::rules {

using Edits = std::vector<std::pair<Site, std::string>>;

/// Whether \p S's remedy belongs at \p At, whether or not it can be written.
bool belongsAt(const Step &At, const Suspicion &S);
/// The edits that apply it there, or none if one might be wrong.
Edits editsAt(const Step &At, const Suspicion &S, const Sight &Seen);
/// The edits of a remedy that needs no step, such as a statement that sets a
/// zero field to 1 just before the call.
Edits editsOffRoute(const Suspicion &S, const Sight &Seen);

/// The size of the remedy's type as it can be written at \p At, or nothing.
std::string sizeOfText(const Step &At, const Suspicion &S, const Sight &Seen);
/// Whether the expression at \p At may be evaluated twice, or not at all.
bool isPure(const Site &At, const Sight &Seen);

/// As editsAt, in Fortran's syntax.
Edits fortranEditsAt(const Step &At, const Suspicion &S);
/// Replaces \p At, on continuation lines if its own would grow too long.
Edits fortranEdit(const Site &At, std::string Text, const ir::Function &In);

} // namespace cudatidy::rules

#endif
