// The edits that move a copy or a set from the default stream to another.
#ifndef CUDATIDY_DIAGNOSE_STREAMEDITS_H
#define CUDATIDY_DIAGNOSE_STREAMEDITS_H

#include "diagnose/Rule.h"
#include "evidence/Order.h"

namespace cudatidy::rules {

/// Gives \p Moved the stream \p On, as the function that holds it spells that.
/// There are no edits unless that is all it takes.
Remedy moveToStream(const Work &Moved, const Stream &On,
                    llvm::StringRef Spelling, Order &Whole);

} // namespace cudatidy::rules

#endif
