/// The other build's definition is in bytes already, so the call must stay as it is.
/// Build: ALIGNED_TAIL
/// Right: amount = n; ==> amount = n * sizeof(float);
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  int n = input(32);
  float *weights;
  cudaMalloc(&weights, n * sizeof(float));
#ifdef ALIGNED_TAIL
  size_t amount = n * sizeof(float) / 64 * 64;
#else
  size_t amount = n;
#endif
  cudaMemset(weights, 0, amount);
  return 0;
}
