/// A kernel takes the start of its row by adding the pitch to a typed pointer.
/// Easy
/// Right: blockIdx.x * pitch; ==> blockIdx.x * (pitch / sizeof(int));
#include <cuda_runtime.h>

#include "probe.h"

static __global__ void number(int *labels, size_t pitch) {
  int *row = labels + blockIdx.x * pitch;
  row[threadIdx.x] = threadIdx.x;
}

int main() {
  int w = input(7), h = input(4), *labels;
  size_t pitch;
  cudaMallocPitch(&labels, &pitch, w * sizeof(int), h);
  number<<<h, w>>>(labels, pitch);
  return 0;
}
