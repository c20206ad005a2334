// What one step of a run costs, for --profile.
#ifndef CUDATIDY_SUPPORT_STOPWATCH_H
#define CUDATIDY_SUPPORT_STOPWATCH_H

#include "llvm/ADT/Twine.h"

namespace cudatidy {

/// When it ends, prints the CPU time of its life and how far that raised the
/// process's peak memory. In a worker, that is all that the step needed.
class Stopwatch {
public:
  Stopwatch(bool Enabled, const llvm::Twine &Step);
  ~Stopwatch();
  Stopwatch(const Stopwatch &) = delete;
  Stopwatch &operator=(const Stopwatch &) = delete;

  /// Adds to the name of the step.
  void remark(const llvm::Twine &More) {
    if (!Step.empty())
      Step += More.str();
  }

private:
  struct Usage {
    double Seconds = 0, PeakMegabytes = 0;
  };
  static Usage now();

  /// Empty if nothing is to be printed.
  std::string Step;
  Usage Start;
};

} // namespace cudatidy

#endif
