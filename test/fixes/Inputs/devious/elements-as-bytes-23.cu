/// A function returns bytes in one build, and by mistake a count in the other.
/// Build: HEADER_ONLY
/// Right: return n; ==> return n * sizeof(float);
#include <cuda_runtime.h>

#include "probe.h"

#ifdef HEADER_ONLY
constexpr bool partial = true;
#else
constexpr bool partial = false;
#endif

static size_t extent(size_t n, size_t headerBytes) {
  if (partial)
    return headerBytes;
  return n;
}

int main() {
  size_t n = input(40);
  float *packet;
  cudaMalloc(&packet, n * sizeof(float));
  cudaMemset(packet, 0, extent(n, input(16)));
  return 0;
}
