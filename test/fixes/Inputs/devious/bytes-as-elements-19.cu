/// The ring's head wraps at the capacity in bytes, so without its sizeof it no longer wraps in time.
/// Right: cudaMemcpy(ring + head, ==> cudaMemcpy((char *)ring + head,
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  size_t slots = input(8), capacityBytes = input(32);
  float *ring;
  cudaMalloc(&ring, slots * sizeof(float));
  for (size_t sent = 0; sent < slots + 3; ++sent) {
    float sample = sent;
    size_t head = sent * sizeof(float);
    while (head >= capacityBytes)
      head -= capacityBytes;
    cudaMemcpy(ring + head, &sample, sizeof sample, cudaMemcpyHostToDevice);
  }
  return 0;
}
