/// The step is negative. Divided by an unsigned sizeof in a wider type, it is no longer.
/// Right: row[x + step] ==> row[x + step / (long)sizeof(float)]
#include <cuda_runtime.h>

#include "probe.h"

static __global__ void drip(float *image, int pitch) {
  long x = threadIdx.x;
  float *row = (float *)((char *)image + pitch);
  int step = -pitch;
  row[x] = row[x + step];
  note(image[x] == row[x]);
}

int main() {
  int w = input(5), h = input(3);
  float *image;
  size_t pitch;
  cudaMallocPitch(&image, &pitch, w * sizeof(float), h);
  drip<<<1, w>>>(image, pitch);
  return 0;
}
