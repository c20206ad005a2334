/// The pixel divides a pitch in this build, and does not in the other.
/// Build: NO_ALPHA
/// Right: image[blockIdx.x * pitch + threadIdx.x] ==> ((Pixel *)((char *)image + blockIdx.x * pitch))[threadIdx.x]
#include <cuda_runtime.h>

#include "probe.h"

struct Pixel {
  float red, green, blue;
#ifndef NO_ALPHA
  float alpha;
#endif
};

static __global__ void redden(Pixel *image, size_t pitch) {
  image[blockIdx.x * pitch + threadIdx.x].red = 1;
}

int main() {
  int w = input(6), h = input(4);
  Pixel *image;
  size_t pitch;
  cudaMallocPitch(&image, &pitch, w * sizeof(Pixel), h);
  redden<<<h, w>>>(image, pitch);
  return 0;
}
