#include "support/Stopwatch.h"
#include "llvm/Support/FormatVariadic.h"
#include <ctime>
#include <sys/resource.h>

using namespace llvm;

namespace cudatidy {

Stopwatch::Usage Stopwatch::now() {
  rusage Used = {};
  getrusage(RUSAGE_SELF, &Used);
  return {double(std::clock()) / CLOCKS_PER_SEC, double(Used.ru_maxrss) / 1024};
}

Stopwatch::Stopwatch(bool Enabled, const Twine &Step)
    : Step(Enabled ? Step.str() : ""), Start(now()) {}

Stopwatch::~Stopwatch() {
  if (Step.empty())
    return;
  Usage End = now();
  // In one piece, because other workers write too.
  errs() << formatv("cuda-tidy: profile: {0:F3} s, {1:F1} MiB to {2}\n",
                    End.Seconds - Start.Seconds,
                    End.PeakMegabytes - Start.PeakMegabytes, Step)
                .str();
}

} // namespace cudatidy
