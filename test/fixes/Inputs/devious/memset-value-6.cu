/// The arguments are exchanged, but each reference count is to start at 1, which no byte pattern gives.
/// Right: cudaMemset(references, n * sizeof(int), 1); ==> cuMemsetD32((CUdeviceptr)references, 1, n);
#include <cuda.h>
#include <cuda_runtime.h>

#include "probe.h"

static __global__ void release(int *references, int n, int *freed) {
  for (int i = 0; i < n; ++i)
    if (--references[i] == 0)
      ++*freed;
}

int main() {
  size_t n = input(10);
  int *references, *freed, total;
  cudaMalloc(&references, n * sizeof(int));
  cudaMalloc(&freed, sizeof(int));
  cudaMemset(freed, 0, sizeof(int));
  // Every block starts with one owner.
  cudaMemset(references, n * sizeof(int), 1);
  release<<<1, 1>>>(references, n, freed);
  cudaMemcpy(&total, freed, sizeof total, cudaMemcpyDeviceToHost);
  note(total);
  return 0;
}
