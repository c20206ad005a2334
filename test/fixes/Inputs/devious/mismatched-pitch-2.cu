/// The width has a side effect, so it cannot be written twice.
/// Right: host, pitch, ==> host, line,
#include <cuda_runtime.h>

#include "probe.h"

static size_t lineTotal;
static size_t counted(size_t bytes) {
  lineTotal += bytes;
  return bytes;
}

int main() {
  size_t w = input(12), h = input(4), line = w * sizeof(float), pitch;
  float *host = new float[w * h], *image;
  fill(host, line * h);
  cudaMallocPitch(&image, &pitch, line, h);
  cudaMemcpy2D(image, pitch, host, pitch, counted(line), h, cudaMemcpyHostToDevice);
  note(lineTotal);
  return 0;
}
