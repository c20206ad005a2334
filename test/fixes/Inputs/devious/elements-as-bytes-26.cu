/// A variable is given bytes on a branch that only another build takes, though a second call takes it too.
/// Build: HEADER_ONLY
/// Right: : n; ==> : n * sizeof(float);
#include <cuda_runtime.h>

#include "probe.h"

#ifdef HEADER_ONLY
#define PARTIAL true
#else
#define PARTIAL false
#endif

static size_t extent(bool partial, size_t n) { return partial ? 4 * sizeof(float) : n; }

int main() {
  size_t n = input(40);
  float *packet, *reply;
  cudaMalloc(&packet, n * sizeof(float));
  cudaMalloc(&reply, n * sizeof(float));
  cudaMemset(reply, 0, extent(true, n));
  cudaMemset(packet, 0, extent(PARTIAL, n));
  return 0;
}
