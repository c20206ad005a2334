/// The job's extent is read back after the copy, to allocate a second 2D array.
/// Right: cudaMemcpy3D(&job); ==> { auto flat = job; flat.extent.depth = 1; cudaMemcpy3D(&flat); }
#include <cuda_runtime.h>
#include <stdlib.h>

#include "probe.h"

int main() {
  size_t w = input(6), h = input(2);
  float *host = (float *)malloc(w * h * sizeof(float));
  fill(host, w * h * sizeof(float));
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMemcpy3DParms job = {};
  const cudaExtent &size = job.extent;
  cudaMallocArray(&job.dstArray, &format, w, h);
  job.srcPtr = make_cudaPitchedPtr(host, w * sizeof(float), w, h);
  job.extent = make_cudaExtent(w, h, 0);
  job.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&job);
  cudaArray_t scratch;
  cudaMalloc3DArray(&scratch, &format, size);
  return 0;
}
