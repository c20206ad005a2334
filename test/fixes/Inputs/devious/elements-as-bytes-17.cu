/// The field is read again, but only through a structured binding.
/// Right: 0, span.length) ==> 0, span.length * sizeof(float))
#include <cuda_runtime.h>

#include "probe.h"

struct Span {
  size_t first, length;
};

int main() {
  size_t n = input(17);
  float *levels;
  cudaMalloc(&levels, n * sizeof(float));
  Span span;
  span.first = 0;
  span.length = n;
  cudaMemset(levels, 0, span.length);
  auto [begin, count] = span;
  note(begin + count);
  return 0;
}
