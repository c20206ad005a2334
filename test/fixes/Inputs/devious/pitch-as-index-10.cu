/// The template is also used for bytes, and its pointer has a side effect.
/// Right: take(next)[pitch + threadIdx.x] ==> take(next)[pitch / sizeof(T) + threadIdx.x]
#include <cuda_runtime.h>

#include "probe.h"

template <class T> static __device__ T *take(T *&cursor) { return cursor++; }

template <class T> static __global__ void mark(T *image, size_t pitch) {
  T *next = image;
  take(next)[pitch + threadIdx.x] = 5;
  *next = 6;
}

int main() {
  int w = input(8), h = input(2);
  double *field;
  char *stencil;
  size_t fieldPitch, stencilPitch;
  cudaMallocPitch(&field, &fieldPitch, w * sizeof(double), h);
  cudaMallocPitch(&stencil, &stencilPitch, w, h);
  mark<<<1, 4>>>(field, fieldPitch);
  mark<<<1, 4>>>(stencil, stencilPitch);
  return 0;
}
