/// The size is chosen by the preprocessor in the middle of the call, and both choices are in the value's place.
/// Build: GUARDED
/// Right: cudaMemset(cells, ==> cudaMemset(cells, 0,
/// Right: , 0); ==> );
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  size_t n = input(15);
  float *cells;
  cudaMalloc(&cells, (n + 2) * sizeof(float));
  cudaMemset(cells,
#ifdef GUARDED
             (n + 2) * sizeof(float)
#else
             n * sizeof(float)
#endif
             , 0);
  return 0;
}
