// What a worker does for a family, and how its answers come back.
#ifndef CUDATIDY_RUN_FAMILYWORKER_H
#define CUDATIDY_RUN_FAMILYWORKER_H

#include "project/Options.h"
#include "run/Families.h"
#include "support/Cache.h"
#include <map>

namespace cudatidy {

/// Runs in a worker, and gives the end of its output. \p Start is the prelude.
std::string parseFamily(const Family &Whole, llvm::ArrayRef<Job> Jobs,
                        const Product &Start, const Options &Asked);

/// The sealed products in a worker's \p Output, by the numbers of their jobs.
/// A job that is not among them has to be parsed alone.
std::map<size_t, llvm::StringRef> answersIn(llvm::StringRef Output);

} // namespace cudatidy

#endif
