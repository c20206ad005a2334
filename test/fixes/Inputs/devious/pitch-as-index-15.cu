/// A compound assignment multiplies the pitch into the index, whose elements are arrays of two floats.
/// Right: at *= /* to the row */ pitch; ==> at *= pitch / sizeof(Pair);
#include <cuda_runtime.h>

#include "probe.h"

typedef float Pair[2];

static __global__ void makeReal(Pair *spectrum, size_t pitch) {
  size_t at = blockIdx.x;
  at *= /* to the row */ pitch;
  at += threadIdx.x;
  spectrum[at][1] = 0;
}

int main() {
  size_t w = input(6), h = input(4), pitch;
  Pair *spectrum;
  cudaMallocPitch(&spectrum, &pitch, w * sizeof(Pair), h);
  makeReal<<<h, w>>>(spectrum, pitch);
  return 0;
}
