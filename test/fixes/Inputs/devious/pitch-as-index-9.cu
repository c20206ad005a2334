/// The kernel takes elements. Its right launch is in a branch that this build discards.
/// Build: WITH_DENSE
/// Right: (padded, pitch) ==> (padded, pitch / sizeof(float))
#include <cuda_runtime.h>

#include "probe.h"

#ifdef WITH_DENSE
constexpr bool withDense = true;
#else
constexpr bool withDense = false;
#endif

static __global__ void number(float *grid, size_t ld) { grid[blockIdx.x * ld + threadIdx.x] = blockIdx.x; }

template <bool dense> static void extra(int w, int h) {
  if constexpr (dense) {
    float *packed;
    cudaMalloc(&packed, w * h * sizeof(float));
    number<<<h, w>>>(packed, w);
  }
}

int main() {
  int w = input(12), h = input(3);
  float *padded;
  size_t pitch;
  cudaMallocPitch(&padded, &pitch, w * sizeof(float), h);
  number<<<h, w>>>(padded, pitch);
  extra<withDense>(w, h);
  return 0;
}
