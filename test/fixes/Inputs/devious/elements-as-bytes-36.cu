/// The size is also where the trailer goes, so a factor at the call alone puts the trailer among the samples.
/// Right: payload = n; ==> payload = n * sizeof(float);
#include <cuda_runtime.h>
#include <stdlib.h>

#include "probe.h"

struct Trailer {
  unsigned magic, count;
};

int main() {
  size_t n = input(40);
  float *samples = (float *)malloc(n * sizeof(float));
  fill(samples, n * sizeof(float));
  char *packet;
  cudaMalloc(&packet, n * sizeof(float) + sizeof(Trailer));

  size_t payload = n;
  Trailer trailer = {0xC0DE, (unsigned)n};
  cudaMemcpy(packet, samples, payload, cudaMemcpyHostToDevice);
  cudaMemcpy(packet + payload, &trailer, sizeof trailer, cudaMemcpyHostToDevice);
  return 0;
}
