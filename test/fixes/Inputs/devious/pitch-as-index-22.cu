/// The index is also stored as a key, which the host splits by the same pitch in bytes; there the two errors cancel.
/// Right: image[key] = 0; ==> image[y * (pitch / sizeof(float)) + x] = 0;
#include <cuda_runtime.h>

#include "probe.h"

static __global__ void maskPixel(float *image, size_t pitch, size_t x, size_t y, size_t *last) {
  size_t key = y * pitch + x;
  image[key] = 0;
  *last = key;
}

int main() {
  size_t w = input(20), h = input(8), pitch, *last, found;
  float *image;
  cudaMallocPitch(&image, &pitch, w * sizeof(float), h);
  cudaMalloc(&last, sizeof(size_t));
  maskPixel<<<1, 1>>>(image, pitch, input(7), input(5), last);
  cudaMemcpy(&found, last, sizeof found, cudaMemcpyDeviceToHost);
  note(found / pitch);
  note(found % pitch);
  return 0;
}
