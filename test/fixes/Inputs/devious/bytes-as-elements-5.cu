/// A size in bytes is scaled again inside a checking macro.
/// Easy
/// Right: sizeof(int) * bytes ==> bytes
#include <cuda_runtime.h>

#include "probe.h"

#define MUST(call) \
  if ((call) != cudaSuccess) \
  return 1

int main() {
  size_t n = input(11), bytes = n * sizeof(int);
  int *host = new int[n], *gpu;
  MUST(cudaMalloc(&gpu, bytes));
  MUST(cudaMemcpy(host, gpu, sizeof(int) * bytes, cudaMemcpyDeviceToHost));
  show(host, bytes);
  return 0;
}
