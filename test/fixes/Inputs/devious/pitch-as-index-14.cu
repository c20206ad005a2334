/// The index starts as a column, grows by the pitch, and stops at a bound that is made of the pitch too.
/// Right: at < h * pitch; at += pitch ==> at < h * (pitch / sizeof(float)); at += pitch / sizeof(float)
#include <cuda_runtime.h>

#include "probe.h"

static __global__ void clear(float *image, size_t pitch, size_t h, size_t *ends) {
  size_t at = threadIdx.x;
  for (; at < h * pitch; at += pitch)
    image[at] = 0;
  ends[threadIdx.x] = at;
}

int main() {
  size_t w = input(6), h = input(3), pitch, *ends;
  float *image;
  cudaMallocPitch(&image, &pitch, w * sizeof(float), h);
  cudaMalloc(&ends, w * sizeof(size_t));
  clear<<<1, w>>>(image, pitch, h, ends);
  return 0;
}
