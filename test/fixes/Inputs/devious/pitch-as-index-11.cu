/// A loop walks down a column by the pitch.
/// Easy
/// Right: cell += pitch ==> cell += pitch / sizeof(int)
#include <cuda_runtime.h>

#include "probe.h"

static __global__ void stripe(int *board, size_t pitch, int h) {
  int *cell = board + threadIdx.x;
  for (int y = 0; y < h; ++y) {
    *cell = y;
    cell += pitch;
  }
}

int main() {
  int w = input(7), h = input(5);
  int *board;
  size_t pitch;
  cudaMallocPitch(&board, &pitch, w * sizeof(int), h);
  stripe<<<1, w>>>(board, pitch, h);
  return 0;
}
