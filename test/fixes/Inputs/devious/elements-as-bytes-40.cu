/// An option at run time chooses the precision, so no one sizeof suits the memory.
/// Build: PRECISE
/// Right: 0, n); ==> 0, n * (precise ? sizeof(double) : sizeof(float)));
#include <cuda_runtime.h>

#include "probe.h"

#ifdef PRECISE
#define OPTION 1
#else
#define OPTION 0
#endif

int main() {
  size_t n = input(24);
  bool precise = input(OPTION);
  void *sums;
  if (precise)
    cudaMalloc(&sums, n * sizeof(double));
  else
    cudaMalloc(&sums, n * sizeof(float));
  cudaMemset(sums, 0, n);
  return 0;
}
