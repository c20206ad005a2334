// Work in child processes, so that a crash or a hang costs one item.
#ifndef CUDATIDY_SUPPORT_WORKERS_H
#define CUDATIDY_SUPPORT_WORKERS_H

#include "support/Progress.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <string>

namespace cudatidy {

struct Limits {
  /// How many children run at once; 0 for one on each core.
  unsigned Jobs = 0;
  /// For each child; 0 for no limit.
  unsigned Seconds = 300;
  unsigned Megabytes = 8192;
  /// How long work goes on after an interrupt.
  unsigned GraceSeconds = 0;
};

/// While it lives, a first SIGINT or SIGTERM ends only the children's work, so
/// that the results so far can be shown.
class Interruptible {
public:
  Interruptible();
  ~Interruptible();
  static bool wasInterrupted();
  /// How the work that was not done is said to have ended.
  static constexpr llvm::StringLiteral Cause = "was interrupted";
};

/// Calls \p Work for each index below \p Count in a fork of this process, and
/// \p Done here with what it returned or how it died. The calling process must
/// have no other thread.
void runIsolated(
    size_t Count, const Limits &Allowed, Progress Meter,
    llvm::function_ref<std::string(size_t)> Work,
    llvm::function_ref<void(size_t, llvm::Expected<std::string>)> Done);

/// In a worker, or in one of its own: adds to what the outermost will return.
/// Only one process may do so at a time.
void answerEarly(llvm::StringRef Bytes);

} // namespace cudatidy

#endif
