/// The macro uses its argument twice: as the size, and for a tally of elements.
/// Right: host, count, cudaMemcpyHostToDevice ==> host, (count) * sizeof(float), cudaMemcpyHostToDevice
#include <cuda_runtime.h>

#include "probe.h"

static long samplesSent;
#define SEND_SAMPLES(dev, host, count) \
  do { \
    cudaMemcpy(dev, host, count, cudaMemcpyHostToDevice); \
    samplesSent += count; \
  } while (0)

int main() {
  int n = input(24);
  float *samples = new float[n], *gpu;
  fill(samples, n * sizeof(float));
  cudaMalloc(&gpu, n * sizeof(float));
  SEND_SAMPLES(gpu, samples, n);
  note(samplesSent);
  return 0;
}
