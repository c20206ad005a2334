/// A generic lambda holds the kind, which is right for one of its two calls.
/// Right: put(backup, current) ==> cudaMemcpy(backup, current, size, cudaMemcpyDeviceToDevice)
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  const size_t size = 10 * sizeof(float);
  float host[10], *current, *backup;
  fill(host, size);
  cudaMalloc(&current, size);
  cudaMalloc(&backup, size);
  auto put = [=](auto *to, const auto &from) { cudaMemcpy(to, from, size, cudaMemcpyHostToDevice); };
  put(current, host);
  put(backup, current);
  return 0;
}
