/// The sizeof is a channel's, not a texel's, so dropping it leaves four times too much.
/// Right: make_cudaExtent(w * channels * sizeof(float), ==> make_cudaExtent(w,
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  size_t w = input(6), h = input(4), channels = 4;
  float *rgba = new float[w * h * channels];
  fill(rgba, w * h * channels * sizeof(float));
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float4>();
  cudaMemcpy3DParms job = {};
  cudaMallocArray(&job.dstArray, &format, w, h);
  job.srcPtr = make_cudaPitchedPtr(rgba, w * channels * sizeof(float), w, h);
  job.extent = make_cudaExtent(w * channels * sizeof(float), h, 1);
  job.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&job);
  return 0;
}
