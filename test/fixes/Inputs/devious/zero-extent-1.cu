/// One zero sets the depth and, along a chain, a position.
/// Right: job.dstPos.z = job.extent.depth = 0; ==> job.extent.depth = 1;
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  size_t w = input(6), h = input(4);
  float *host = new float[w * h];
  fill(host, w * h * sizeof(float));
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMemcpy3DParms job = {};
  cudaMallocArray(&job.dstArray, &format, w, h);
  job.srcPtr = make_cudaPitchedPtr(host, w * sizeof(float), w, h);
  job.extent.width = w;
  job.extent.height = h;
  job.dstPos.z = job.extent.depth = 0;
  job.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&job);
  return 0;
}
