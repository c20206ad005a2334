/// The depth is never set, and the height is set in the body of an `if` without braces.
/// Right: job.kind = ==> job.extent.depth = 1; job.kind =
#include <cuda_runtime.h>
#include <stdlib.h>

#include "probe.h"

int main() {
  size_t w = input(6), h = input(4);
  float *host = (float *)malloc(w * h * sizeof(float));
  fill(host, w * h * sizeof(float));
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMemcpy3DParms job = {};
  cudaMallocArray(&job.dstArray, &format, w, h);
  job.srcPtr = make_cudaPitchedPtr(host, w * sizeof(float), w, h);
  job.extent.width = w;
  if (input(1))
    job.extent.height = h;
  else
    job.extent.height = h / 2;
  job.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&job);
  return 0;
}
