/// The index is clamped at zero, which stops working once a sizeof makes it unsigned.
/// Right: (y - 1) * pitch ==> (y - 1) * (pitch / (int)sizeof(float))
#include <cuda_runtime.h>

#include "probe.h"

static __global__ void markAbove(float *image, int pitch) {
  int x = threadIdx.x, y = blockIdx.x;
  auto above = (y - 1) * pitch + x;
  if (above >= 0)
    image[above] = y;
}

int main() {
  int w = input(8), h = input(4);
  float *image;
  size_t pitch;
  cudaMallocPitch(&image, &pitch, w * sizeof(float), h);
  markAbove<<<h, w>>>(image, pitch);
  return 0;
}
