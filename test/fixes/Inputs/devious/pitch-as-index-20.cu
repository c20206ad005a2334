/// The stride counts floats, which suits the scalar tail and not the float4 body.
/// Right: (float4 *)image + y * stride; ==> (float4 *)(image + y * stride);
#include <cuda_runtime.h>

#include "probe.h"

static __global__ void clearRow(float *image, size_t stride, int w) {
  size_t y = blockIdx.x;
  float4 *body = (float4 *)image + y * stride;
  for (int i = 0; i < w / 4; ++i)
    body[i] = make_float4(0, 0, 0, 0);
  for (int x = w / 4 * 4; x < w; ++x)
    image[y * stride + x] = 0;
}

int main() {
  int w = input(22), h = input(4);
  float *image;
  size_t pitch;
  cudaMallocPitch(&image, &pitch, w * sizeof(float), h);
  clearRow<<<h, 1>>>(image, pitch / sizeof(float), w);
  return 0;
}
