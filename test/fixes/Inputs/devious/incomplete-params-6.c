/// The struct is declared in a list, before a pointer to it, in C.
/// Easy
/// Right: job, *p ==> job = {0}, *p
#include <cuda_runtime.h>

#include "probe.h"

int main(void) {
  size_t w = input(5), h = input(2);
  float host[10];
  struct cudaMemcpy3DParms job, *p = &job;
  struct cudaPitchedPtr device;
  fill(host, sizeof host);
  cudaMalloc3D(&device, make_cudaExtent(w * sizeof(float), h, 1));
  job.srcPtr = make_cudaPitchedPtr(host, w * sizeof(float), w, h);
  job.dstPtr = device;
  job.extent = make_cudaExtent(w * sizeof(float), h, 1);
  job.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(p);
  return 0;
}
