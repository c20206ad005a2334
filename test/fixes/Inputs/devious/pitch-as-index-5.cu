/// One expression uses the pitch twice; mending one use leaves the other.
/// Easy
/// Right: (image, pitch); ==> (image, pitch / sizeof(int));
#include <cuda_runtime.h>

#include "probe.h"

static __global__ void pullUp(int *image, size_t pitch) {
  image[blockIdx.x * pitch + threadIdx.x] = image[blockIdx.x * pitch + pitch + threadIdx.x];
}

int main() {
  int w = input(8), h = input(4);
  int *image;
  size_t pitch;
  cudaMallocPitch(&image, &pitch, w * sizeof(int), h);
  pullUp<<<h - 1, w>>>(image, pitch);
  return 0;
}
