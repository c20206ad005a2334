/// A cast on the way to the call is narrow in one build.
/// Build: SMALL_INDEX
/// Right: (length_t)n) ==> n * sizeof(double))
/// Right: length_t(n)) ==> n * sizeof(double))
#include <cuda_runtime.h>

#include "probe.h"

#ifdef SMALL_INDEX
typedef unsigned short length_t;
#else
typedef size_t length_t;
#endif

int main() {
  size_t total = input(9000);
  double *bins, *sums;
  cudaMalloc(&bins, total * sizeof(double));
  cudaMalloc(&sums, total * sizeof(double));
  size_t n = total;
  cudaMemset(bins, 0, (length_t)n);
  cudaMemset(sums, 0, length_t(n));
  return 0;
}
