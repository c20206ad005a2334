/// Only the first pass of the loop has the wrong unit, and its value is also the bound of a typed loop.
/// Right: step = n; ==> step = n * sizeof(int);
/// Right: i < step ==> i < n
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  size_t n = input(16);
  int *host = new int[n], *gpu;
  cudaMalloc(&gpu, n * sizeof(int));
  size_t step = n;
  for (size_t i = 0; i < step; ++i)
    host[i] = i + 1;
  for (int pass = 0; pass < 2; ++pass) {
    cudaMemcpy(gpu, host, step, cudaMemcpyHostToDevice);
    host[0] = -1;
    step = sizeof(int); // Later passes change only the head.
  }
  return 0;
}
