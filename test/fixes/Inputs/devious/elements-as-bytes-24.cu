/// The variable's type is an alias of an alias that is narrow in one build.
/// Build: SMALL_INDEX
/// Right: 0, length) ==> 0, length * sizeof(double))
/// Right: length /* all */ ==> length * sizeof(double)
#include <cuda_runtime.h>

#include "probe.h"

#ifdef SMALL_INDEX
#define INDEX unsigned short
#else
#define INDEX size_t
#endif
using index_t = INDEX;
typedef index_t length_t;

int main() {
  size_t n = input(9000);
  double *bins, *sums;
  cudaMalloc(&bins, n * sizeof(double));
  cudaMalloc(&sums, n * sizeof(double));
  const length_t first = 0, length = n;
  cudaMemset(bins + first, 0, length);
  cudaMemcpy(sums, bins, length /* all */, cudaMemcpyDeviceToDevice);
  return 0;
}
