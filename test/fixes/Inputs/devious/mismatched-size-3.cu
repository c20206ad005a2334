/// A growing buffer copies its new size out of the old block; a larger old block would run, and keep garbage.
/// Right: old, 2 * n * sizeof(float), ==> old, n * sizeof(float),
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  size_t n = input(10);
  float *old, *grown;
  cudaMalloc(&old, n * sizeof(float));
  cudaMalloc(&grown, 2 * n * sizeof(float));
  cudaMemset(grown, 0, 2 * n * sizeof(float));
  cudaMemcpy(grown, old, 2 * n * sizeof(float), cudaMemcpyDeviceToDevice);
  cudaFree(old);
  return 0;
}
