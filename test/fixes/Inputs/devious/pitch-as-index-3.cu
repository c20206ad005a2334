/// The kernel is also launched, rightly, through a table of pointers.
/// Right: (image, pitch); ==> (image, pitch / sizeof(float));
#include <cuda_runtime.h>

#include "probe.h"

static __global__ void ramp(float *image, size_t stride) { image[blockIdx.x * stride + threadIdx.x] = threadIdx.x; }
static __global__ void nothing(float *, size_t) {}

static void (*const painters[])(float *, size_t) = {nothing, ramp};

int main() {
  int w = input(8), h = input(4);
  float *image, *packed;
  size_t pitch;
  cudaMallocPitch(&image, &pitch, w * sizeof(float), h);
  ramp<<<h, w>>>(image, pitch);
  cudaMalloc(&packed, w * h * sizeof(float));
  auto paint = painters[input(1)];
  paint<<<h, w>>>(packed, w);
  return 0;
}
