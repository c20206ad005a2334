/// The number of channels is the build's choice, and three do not divide a pitch.
/// Build: CHANNELS=3
/// Right: image[blockIdx.x * pitch + threadIdx.x] ==> ((Pixel *)((char *)image + blockIdx.x * pitch))[threadIdx.x]
#include <cuda_runtime.h>

#include "probe.h"

#ifndef CHANNELS
#define CHANNELS 4
#endif

typedef struct {
  float channel[CHANNELS];
} Pixel;

static __global__ void redden(Pixel *image, size_t pitch) {
  image[blockIdx.x * pitch + threadIdx.x].channel[0] = 1;
}

int main() {
  int w = input(6), h = input(4);
  Pixel *image;
  size_t pitch;
  cudaMallocPitch(&image, &pitch, w * sizeof(Pixel), h);
  redden<<<h, w>>>(image, pitch);
  return 0;
}
