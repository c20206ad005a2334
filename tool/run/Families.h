// Which parses can begin alike, so that one process reads their common headers
// and then forks.
#ifndef CUDATIDY_RUN_FAMILIES_H
#define CUDATIDY_RUN_FAMILIES_H

#include "parse/Job.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringSet.h"

namespace cudatidy {

/// Some jobs, by their numbers, and the headers that they all go on with.
struct Family {
  std::vector<OpeningHeader> Headers;
  std::vector<size_t> Members;
  /// Each member is in one of these, unless there is only one member.
  std::vector<Family> Branches;
};

/// The numbers of those \p Jobs that have the same flags.
std::vector<std::vector<size_t>> withSameFlags(llvm::ArrayRef<Job> Jobs);

/// Families of at most \p MaxMembers, for jobs with the same flags. \p Had are
/// the system's headers that their prelude holds.
std::vector<Family> familiesOf(llvm::ArrayRef<Job> Jobs,
                               llvm::ArrayRef<size_t> Numbers,
                               const llvm::StringSet<> &Had, size_t MaxMembers);

} // namespace cudatidy

#endif
