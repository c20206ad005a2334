/// One extent serves a linear copy, rightly, and then a copy to an array through the same struct.
/// Right: job.dstArray = array; ==> job.dstArray = array; job.extent.width = w;
#include <cuda_runtime.h>
#include <stdlib.h>

#include "probe.h"

int main() {
  size_t w = input(7), h = input(3), d = input(2);
  float *host = (float *)malloc(w * h * d * sizeof(float));
  fill(host, w * h * d * sizeof(float));
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t array;
  cudaMalloc3DArray(&array, &format, make_cudaExtent(w, h, d));
  cudaMemcpy3DParms job = {};
  cudaMalloc3D(&job.dstPtr, make_cudaExtent(sizeof(float) * w, h, d));
  job.srcPtr = make_cudaPitchedPtr(host, w * sizeof(float), w, h);
  job.extent = make_cudaExtent(w * sizeof(float), h, d);
  job.kind = cudaMemcpyHostToDevice;
  for (int pass = 0; pass < 2; ++pass) {
    if (pass == 1) {
      job.dstPtr = cudaPitchedPtr{};
      job.dstArray = array;
    }
    cudaMemcpy3D(&job);
  }
  return 0;
}
