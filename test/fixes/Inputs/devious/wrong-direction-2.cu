/// Both sides are known, and the kind is written with its scope.
/// Easy
/// Right: HostToDevice ==> DeviceToDevice
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  size_t bytes = input(16) * sizeof(float);
  float *front, *back;
  cudaMalloc(&front, bytes);
  cudaMalloc(&back, bytes);
  cudaMemcpy(back, front, bytes, cudaMemcpyKind::cudaMemcpyHostToDevice);
  return 0;
}
