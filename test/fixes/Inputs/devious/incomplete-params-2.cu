/// Only the destination's z is forgotten, and the source's shows that it is not zero.
/// Right: job.dstPos.y = 0; ==> job.dstPos.y = 0; job.dstPos.z = z;
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  size_t w = input(6), h = input(4), d = input(3);
  float *host = new float[w * h * d];
  fill(host, w * h * d * sizeof(float));
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t array;
  cudaMalloc3DArray(&array, &format, make_cudaExtent(w, h, d));
  for (size_t z = 0; z < d; ++z) {
    cudaMemcpy3DParms job;
    job.srcArray = nullptr;
    job.srcPtr = make_cudaPitchedPtr(host, w * sizeof(float), w, h);
    job.srcPos = make_cudaPos(0, 0, z);
    job.dstArray = array;
    job.dstPtr = make_cudaPitchedPtr(nullptr, 0, 0, 0);
    job.dstPos.x = 0;
    job.dstPos.y = 0;
    job.extent = make_cudaExtent(w, h, 1);
    job.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&job);
  }
  return 0;
}
