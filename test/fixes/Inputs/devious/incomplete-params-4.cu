/// A jump to the next case passes the declaration, which may therefore have no initializer.
/// Right: job.dstArray = array; ==> memset(&job, 0, sizeof job); job.dstArray = array;
#include <string.h>
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  size_t w = input(4), h = input(3);
  float host[12];
  fill(host, sizeof host);
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t array;
  cudaMallocArray(&array, &format, w, h);
  switch (input(0)) {
  case 0:
    cudaMemcpy3DParms job;
    job.dstArray = array;
    job.srcPtr = make_cudaPitchedPtr(host, w * sizeof(float), w, h);
    job.extent = make_cudaExtent(w, h, 1);
    job.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&job);
    break;
  default:
    note(-1);
  }
  return 0;
}
