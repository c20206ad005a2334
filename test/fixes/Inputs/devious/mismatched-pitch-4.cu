/// The width is the host's pitch on the first pass only, and is halved for each later one.
/// Right: (host, pitch, ==> (host, w * sizeof(float),
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  size_t w = input(16), h = input(4), pitch, width = w * sizeof(float);
  float *image, *host = new float[w * h];
  cudaMallocPitch(&image, &pitch, w * sizeof(float), h);
  for (int level = input(3); level; --level, width >>= 1) {
    fill(host, w * h * sizeof(float));
    cudaMemcpy2D(host, pitch, image, pitch, width, h, cudaMemcpyDeviceToHost);
    show(host, w * h * sizeof(float));
  }
  return 0;
}
