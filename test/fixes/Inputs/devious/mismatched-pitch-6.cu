/// The host's rows are packed in this build, and are padded by a compound assignment in the other.
/// Right: host, pitch, ==> host, stride * sizeof(float),
/// Build: GUARD_COLUMNS
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  size_t w = input(10), h = input(4), pitch, stride = w;
#ifdef GUARD_COLUMNS
  stride += 2;
#endif
  float *image, *host = new float[stride * h];
  fill(host, stride * h * sizeof(float));
  cudaMallocPitch(&image, &pitch, w * sizeof(float), h);
  cudaMemcpy2D(image, pitch, host, pitch, w * sizeof(float), h, cudaMemcpyHostToDevice);
  return 0;
}
