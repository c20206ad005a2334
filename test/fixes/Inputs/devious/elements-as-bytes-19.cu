/// Only one arm of the choice is a count; the other is in bytes already.
/// Build: HEADER_ONLY
/// Right: : n) ==> : n * sizeof(float))
#include <cuda_runtime.h>

#include "probe.h"

#ifdef HEADER_ONLY
#define PARTIAL 1
#else
#define PARTIAL 0
#endif

int main() {
  size_t n = input(40), headerBytes = input(16);
  float *packet;
  cudaMalloc(&packet, n * sizeof(float));
  cudaMemset(packet, 0, PARTIAL ? headerBytes : n);
  return 0;
}
