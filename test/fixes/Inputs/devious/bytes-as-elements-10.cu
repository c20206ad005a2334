/// Scaled twice, by types that agree only in this build; the one at the call is the stray.
/// Build: WIDE
/// Right: 0, bytes * sizeof(float)) ==> 0, bytes)
#include <cuda_runtime.h>

#include "probe.h"

#ifdef WIDE
typedef double scalar;
#else
typedef float scalar;
#endif

int main() {
  size_t n = input(13);
  scalar *sums;
  cudaMalloc(&sums, n * sizeof(scalar));
  size_t bytes = n * sizeof(scalar);
  cudaMemset(sums, 0, bytes * sizeof(float));
  return 0;
}
