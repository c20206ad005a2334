/// The swapped pitches differ in length, and one has a comma in it.
/// Easy
/// Right: host, pitch, image, rowBytes<float, 1>(w), ==> host, rowBytes<float, 1>(w), image, pitch,
#include <cuda_runtime.h>

#include "probe.h"

template <class T, int Channels> static size_t rowBytes(size_t w) { return w * Channels * sizeof(T); }

int main() {
  size_t w = input(12), h = input(4), pitch;
  float *host = new float[w * h], *image;
  cudaMallocPitch(&image, &pitch, w * sizeof(float), h);
  cudaMemcpy2D(host, pitch, image, rowBytes<float, 1>(w), w * sizeof(float), h, cudaMemcpyDeviceToHost);
  show(host, w * h * sizeof(float));
  return 0;
}
