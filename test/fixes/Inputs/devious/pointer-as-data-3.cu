/// The pointer is an element of a table, in parentheses under a cast.
/// Easy
/// Right: &(tracks[1]) ==> tracks[1]
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  int n = input(12);
  float *tracks[2], *gpu;
  tracks[0] = nullptr;
  tracks[1] = new float[n];
  fill(tracks[1], n * sizeof(float));
  cudaMalloc(&gpu, n * sizeof(float));
  cudaMemcpy(gpu, static_cast<const void *>(&(tracks[1])), n * sizeof(float), cudaMemcpyHostToDevice);
  return 0;
}
