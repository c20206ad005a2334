/// The copy takes a window of the rows, so its width is not the host's pitch.
/// Right: (host, pitch, ==> (host, w * sizeof(float),
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  size_t w = input(12), h = input(4), window = input(5), pitch;
  float *host = new float[w * h](), *image;
  cudaMallocPitch(&image, &pitch, w * sizeof(float), h);
  cudaMemcpy2D(host, pitch, image, pitch, window * sizeof(float), h, cudaMemcpyDeviceToHost);
  show(host, w * h * sizeof(float));
  return 0;
}
