/// A download of the second half starts at a typed pointer plus bytes.
/// Easy
/// Right: both + half * sizeof(double), ==> both + half,
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  size_t half = input(12);
  double *both, *upper = new double[half];
  cudaMalloc(&both, 2 * half * sizeof(double));
  cudaMemcpy(upper, both + half * sizeof(double), half * sizeof(double), cudaMemcpyDeviceToHost);
  show(upper, half * sizeof(double));
  delete[] upper;
  return 0;
}
