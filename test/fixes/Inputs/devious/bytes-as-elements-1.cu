/// The call counts 32-bit words, so dropping the sizeof clears half of the doubles.
/// Right: 0, n * sizeof(double) ==> 0, n * 2
#include <cuda_runtime.h>
#include <cuda.h>

#include "probe.h"

int main() {
  size_t n = input(10);
  double *sums;
  cudaMalloc(&sums, n * sizeof(double));
  cuMemsetD32((CUdeviceptr)sums, 0, n * sizeof(double));
  return 0;
}
