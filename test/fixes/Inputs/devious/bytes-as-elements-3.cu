/// The offset is a sum with a sizeof in each term, one of them bare.
/// Right: gpu + skip ==> gpu + skip / sizeof(float)
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  int n = input(64), done = input(3);
  float *gpu, mark = 2;
  cudaMalloc(&gpu, n * sizeof(float));
  size_t skip = done * sizeof(float) + sizeof(float);
  cudaMemcpy(gpu + skip, &mark, sizeof(float), cudaMemcpyHostToDevice);
  return 0;
}
