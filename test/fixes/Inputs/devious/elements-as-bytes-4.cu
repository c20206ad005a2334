/// The field is also read without its name, through a structured binding.
/// Right: 0, span.extent ==> 0, span.extent * sizeof(float)
#include <cuda_runtime.h>

#include "probe.h"

struct Stretch {
  float *first;
  size_t extent;
};

static void describe(const Stretch &stretch) {
  const auto &[where, howMany] = stretch;
  note(where ? howMany : 0);
}

int main() {
  size_t n = input(12);
  Stretch span;
  cudaMalloc(&span.first, n * sizeof(float));
  span.extent = n;
  cudaMemset(span.first, 0, span.extent);
  describe(span);
  return 0;
}
