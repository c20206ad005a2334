/// The allocation is the wrong one: the copy's size is right, and must not be cut to fit.
/// Right: &device, n * sizeof(float) ==> &device, n * sizeof(double)
#include <cuda_runtime.h>
#include <stdlib.h>

#include "probe.h"

int main() {
  size_t n = input(9);
  double *device, *host = (double *)malloc(n * sizeof(double));
  fill(host, n * sizeof(double));
  cudaMalloc(&device, n * sizeof(float));
  cudaMemcpy(device, host, n * sizeof(double), cudaMemcpyHostToDevice);
  return 0;
}
