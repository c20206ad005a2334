/// The count is a quotient that rounds down, after text that is not ASCII.
/// Easy
/// Right: */ n / 2, ==> */ n / 2 * sizeof(double),
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  int n = input(21);
  double *host = new double[n / 2], *gpu;
  fill(host, n / 2 * sizeof(double));
  cudaMalloc(&gpu, n / 2 * sizeof(double));
  cudaMemcpy(gpu, host, /* ½ × größe */ n / 2, cudaMemcpyHostToDevice);
  return 0;
}
