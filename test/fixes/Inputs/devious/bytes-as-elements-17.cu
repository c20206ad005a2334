/// The kernel's bound is also its divisor, so only the launch can mend both.
/// Right: (shares, bytes); ==> (shares, n);
#include <cuda_runtime.h>

#include "probe.h"

static __global__ void spread(float *shares, size_t count) {
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    shares[i] = 1.0f / count;
}

int main() {
  size_t n = input(50), bytes = n * sizeof(float);
  float *shares;
  cudaMalloc(&shares, bytes);
  spread<<<(n + 31) / 32, 32>>>(shares, bytes);
  return 0;
}
