/// The value and the size are exchanged.
/// Easy
/// Right: sizeof(long) * n, 0) ==> 0, sizeof(long) * n)
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  int n = input(13);
  long *counters;
  cudaMalloc(&counters, n * sizeof(long));
  cudaMemset(counters, sizeof(long) * n, 0);
  return 0;
}
