/// The override that gives the size is also called through its base class, for a count.
/// Right: 0, samples.size()) ==> 0, samples.size() * sizeof(float))
#include <cuda_runtime.h>

#include "probe.h"

struct Sequence {
  virtual size_t size() const = 0;
};

struct Samples final : Sequence {
  size_t count;

  size_t size() const override { return count; }
};

static void report(const Sequence &sequence) { note(sequence.size()); }

int main() {
  size_t n = input(26);
  Samples samples;
  samples.count = n;
  float *device;
  cudaMalloc(&device, n * sizeof(float));
  cudaMemset(device, 0, samples.size());
  report(samples);
  return 0;
}
