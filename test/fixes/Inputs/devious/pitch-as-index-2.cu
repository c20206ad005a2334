/// One offset serves a typed pointer wrongly and a byte pointer rightly.
/// Right: depth[row + ==> depth[row / sizeof(float) +
#include <cuda_runtime.h>

#include "probe.h"

static __global__ void reset(float *depth, unsigned char *colour, size_t pitch) {
  size_t row = blockIdx.x * pitch;
  depth[row + threadIdx.x] = 1;
  colour[row + 4 * threadIdx.x] = 255;
}

int main() {
  int w = input(8), h = input(4);
  float *depth;
  unsigned char *colour;
  size_t pitch;
  cudaMallocPitch(&depth, &pitch, w * sizeof(float), h);
  cudaMalloc(&colour, pitch * h);
  reset<<<h, w>>>(depth, colour, pitch);
  return 0;
}
