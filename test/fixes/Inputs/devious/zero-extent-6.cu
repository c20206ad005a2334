/// The zero is a default argument, which the array's allocation relies on.
/// Right: job.extent = shape(w, h) ==> job.extent = shape(w, h, 1)
#include <cuda_runtime.h>
#include <stdlib.h>

#include "probe.h"

static cudaExtent shape(size_t w, size_t h, size_t d = 0) { return make_cudaExtent(w, h, d); }

int main() {
  size_t w = input(5), h = input(4);
  float *host = (float *)malloc(w * h * sizeof(float));
  fill(host, w * h * sizeof(float));
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMemcpy3DParms job = {};
  cudaMalloc3DArray(&job.dstArray, &format, shape(w, h));
  job.srcPtr = make_cudaPitchedPtr(host, w * sizeof(float), w, h);
  job.extent = shape(w, h);
  job.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&job);
  return 0;
}
