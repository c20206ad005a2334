/// The offset moves a typed pointer, and is also the loop's counter, whose bound is in bytes.
/// Right: device + offset, ==> device + offset / sizeof(float),
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  size_t chunk = input(6), chunks = input(4);
  float *device, *host = new float[chunk];
  cudaMalloc(&device, chunks * chunk * sizeof(float));
  for (size_t offset = 0; offset < chunks * chunk * sizeof(float); offset += chunk * sizeof(float)) {
    fill(host, chunk * sizeof(float));
    cudaMemcpy(device + offset, host, chunk * sizeof(float), cudaMemcpyHostToDevice);
  }
  return 0;
}
