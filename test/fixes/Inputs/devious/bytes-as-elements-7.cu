/// The sizeof measures a channel, and the array's element is four of them.
/// Right: make_cudaExtent(w * 4 * sizeof(float), ==> make_cudaExtent(w,
#include <cuda_runtime.h>
#include <stdlib.h>

#include "probe.h"

int main() {
  size_t w = input(6), h = input(3);
  float *rgba = (float *)malloc(w * h * 4 * sizeof(float));
  fill(rgba, w * h * 4 * sizeof(float));
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float4>();
  cudaMemcpy3DParms job = {};
  cudaMallocArray(&job.dstArray, &format, w, h);
  job.srcPtr = make_cudaPitchedPtr(rgba, w * 4 * sizeof(float), w, h);
  job.extent = make_cudaExtent(w * 4 * sizeof(float), h, 1);
  job.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&job);
  return 0;
}
