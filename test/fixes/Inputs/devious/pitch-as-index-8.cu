/// One index serves the floats and a plane of bytes, for which it is right.
/// Right: depth[at] ==> depth[blockIdx.x * (pitch / sizeof(float)) + threadIdx.x]
#include <cuda_runtime.h>

#include "probe.h"

static __global__ void reset(float *depth, unsigned char *mask, size_t pitch) {
  size_t at = blockIdx.x * pitch + threadIdx.x;
  mask[at] = 1;
  depth[at] = 2;
}

int main() {
  int w = input(8), h = input(3);
  float *depth;
  unsigned char *mask;
  size_t pitch;
  cudaMallocPitch(&depth, &pitch, w * sizeof(float), h);
  cudaMalloc(&mask, pitch * h);
  reset<<<h, w>>>(depth, mask, pitch);
  return 0;
}
