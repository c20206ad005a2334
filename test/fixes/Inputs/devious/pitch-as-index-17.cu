/// The whole index is in bytes, and the column's part is scaled by the host, so dividing the pitch mends half of it.
/// Right: image[blockIdx.x * pitch + columnBytes] = 1; ==> *(float *)((char *)image + blockIdx.x * pitch + columnBytes) = 1;
#include <cuda_runtime.h>

#include "probe.h"

static __global__ void drawColumn(float *image, size_t pitch, size_t columnBytes) {
  image[blockIdx.x * pitch + columnBytes] = 1;
}

int main() {
  int w = input(20), h = input(4), column = input(3);
  float *image;
  size_t pitch;
  cudaMallocPitch(&image, &pitch, w * sizeof(float), h);
  drawColumn<<<h, 1>>>(image, pitch, column << 2);
  return 0;
}
