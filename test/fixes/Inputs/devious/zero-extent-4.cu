/// The zero is a default argument, on which the allocation relies too.
/// Right: job.extent = box(w, h) ==> job.extent = box(w, h, 1)
#include <cuda_runtime.h>

#include "probe.h"

static cudaExtent box(size_t w, size_t h, size_t d = 0) { return make_cudaExtent(w, h, d); }

int main() {
  size_t w = input(6), h = input(4);
  float *host = new float[w * h];
  fill(host, w * h * sizeof(float));
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMemcpy3DParms job = {};
  cudaMalloc3DArray(&job.dstArray, &format, box(w, h));
  job.srcPtr = make_cudaPitchedPtr(host, w * sizeof(float), w, h);
  job.extent = box(w, h);
  job.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&job);
  return 0;
}
