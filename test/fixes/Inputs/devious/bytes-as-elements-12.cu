/// A row's bytes as the width of a copy to an array.
/// Easy
/// Right: Extent(w * sizeof(float), h, 1) ==> Extent(w, h, 1)
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  size_t w = input(10), h = input(3);
  float *host = new float[w * h];
  fill(host, w * h * sizeof(float));
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMemcpy3DParms job = {};
  cudaMallocArray(&job.dstArray, &format, w, h);
  job.srcPtr = make_cudaPitchedPtr(host, w * sizeof(float), w, h);
  job.extent = make_cudaExtent(w * sizeof(float), h, 1);
  job.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&job);
  return 0;
}
