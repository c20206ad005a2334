/// The kernel also splits a flat thread number by the stride, so a division in the index alone covers too few rows.
/// Right: (image, pitch, w, h); ==> (image, pitch / sizeof(float), w, h);
#include <cuda_runtime.h>

#include "probe.h"

// One thread for each float, padding included.
static __global__ void ramp(float *image, size_t stride, size_t w, size_t h) {
  size_t thread = blockIdx.x * blockDim.x + threadIdx.x;
  size_t y = thread / stride, x = thread % stride;
  if (x < w && y < h)
    image[y * stride + x] = x + y;
}

int main() {
  size_t w = input(20), h = input(8);
  float *image;
  size_t pitch;
  cudaMallocPitch(&image, &pitch, w * sizeof(float), h);
  size_t floats = pitch * h / sizeof(float);
  ramp<<<(floats + 63) / 64, 64>>>(image, pitch, w, h);
  return 0;
}
