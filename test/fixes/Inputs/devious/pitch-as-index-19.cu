/// A stride of 0 means packed rows and becomes the width, which must not be divided; an option selects that layout.
/// Build: PACKED
/// Right: stride = pitch; ==> stride = pitch / sizeof(float);
#include <cuda_runtime.h>

#include "probe.h"

#ifdef PACKED
#define OPTION 1
#else
#define OPTION 0
#endif

static __global__ void number(float *image, size_t stride, size_t w) {
  if (stride == 0)
    stride = w;
  image[blockIdx.x * stride + threadIdx.x] = blockIdx.x;
}

int main() {
  size_t w = input(20), h = input(4), stride = 0;
  float *image;
  if (input(OPTION)) {
    cudaMalloc(&image, w * h * sizeof(float));
  } else {
    size_t pitch;
    cudaMallocPitch(&image, &pitch, w * sizeof(float), h);
    stride = pitch;
  }
  number<<<h, w>>>(image, stride, w);
  return 0;
}
