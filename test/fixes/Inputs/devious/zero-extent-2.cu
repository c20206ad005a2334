/// The depth is never set, and the statements beside which one would set it are bodies without braces.
/// Right: job.kind = ==> job.extent.depth = 1, job.kind =
#include <cuda_runtime.h>

#include "probe.h"

static void place(size_t w, size_t h, bool half) {
  float *host = new float[w * h];
  fill(host, w * h * sizeof(float));
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMemcpy3DParms job = {};
  cudaMallocArray(&job.dstArray, &format, w, h);
  job.srcPtr = make_cudaPitchedPtr(host, w * sizeof(float), w, h);
  job.kind = cudaMemcpyHostToDevice;
  job.extent.width = w;
  if (half)
    job.extent.height = h / 2;
  else
    job.extent.height = h;
  if (input(w) > 2)
    cudaMemcpy3D(&job);
}

int main() {
  place(input(6), input(4), input(0));
  place(input(6), input(4), input(1));
  place(input(2), input(4), input(0));
  return 0;
}
