/// The source is on the host in another build, where the kind is right as it stands.
/// Build: STAGE_ON_HOST
/// Right: cudaMemcpyHostToDevice ==> cudaMemcpyDefault
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  size_t bytes = input(16) * sizeof(float);
  float *staging, *gpu;
#ifdef STAGE_ON_HOST
  staging = new float[bytes / sizeof(float)]();
#else
  cudaMalloc(&staging, bytes);
#endif
  cudaMalloc(&gpu, bytes);
  cudaMemcpy(gpu, staging, bytes, cudaMemcpyHostToDevice);
  return 0;
}
