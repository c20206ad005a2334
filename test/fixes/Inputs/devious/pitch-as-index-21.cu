/// The byte pointer is moved by a row and a column that both count floats, so scaling the stride mends only one.
/// Right: (char *)image + blockIdx.x * stride + left) ==> (char *)image + (blockIdx.x * stride + left) * sizeof(float))
#include <cuda_runtime.h>

#include "probe.h"

static __global__ void paintStripe(float *image, size_t stride, int left) {
  float *stripe = (float *)((char *)image + blockIdx.x * stride + left);
  stripe[threadIdx.x] = 1;
}

int main() {
  int w = input(24), h = input(4), left = input(8);
  float *image;
  size_t pitch;
  cudaMallocPitch(&image, &pitch, w * sizeof(float), h);
  paintStripe<<<h, w - left>>>(image, pitch / sizeof(float), left);
  return 0;
}
