/// The count is chosen by the build, and sizes the memory whichever it is.
/// Easy
/// Build: LARGE
/// Right: 0, n) ==> 0, n * sizeof(float))
#include <cuda_runtime.h>

#include "probe.h"

#ifdef LARGE
constexpr bool large = true;
#else
constexpr bool large = false;
#endif

int main() {
  size_t few = input(10), many = input(400);
  size_t n = large ? many : few;
  float *cells;
  cudaMalloc(&cells, n * sizeof(float));
  cudaMemset(cells, 0, n);
  return 0;
}
