/// The source comes from an allocator that gives host memory in the other build, where the kind is right.
/// Build: STAGE_ON_HOST
/// Right: cudaMemcpyHostToDevice ==> cudaMemcpyDefault
#include <cuda_runtime.h>
#include <stdlib.h>

#include "probe.h"

static float *staging(size_t size) {
  float *memory;
#ifdef STAGE_ON_HOST
  memory = (float *)malloc(size);
  fill(memory, size);
#else
  cudaMalloc(&memory, size);
#endif
  return memory;
}

int main() {
  size_t size = input(8) * sizeof(float);
  float *from = staging(size), *to;
  cudaMalloc(&to, size);
  cudaMemcpy(to, from, size, cudaMemcpyHostToDevice);
  return 0;
}
