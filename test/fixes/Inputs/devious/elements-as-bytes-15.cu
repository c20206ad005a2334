/// The helper's parameter holds the count but not the bytes, and only in one build is it narrow.
/// Build: SMALL_INDEX
/// Right: 0, length) ==> 0, length * sizeof(double))
#include <cuda_runtime.h>

#include "probe.h"

#ifdef SMALL_INDEX
typedef unsigned short length_t;
#else
typedef size_t length_t;
#endif

static void wipe(void *memory, length_t length) { cudaMemset(memory, 0, length); }

int main() {
  length_t n = input(9000);
  double *bins;
  cudaMalloc(&bins, n * sizeof(double));
  wipe(bins, n);
  return 0;
}
