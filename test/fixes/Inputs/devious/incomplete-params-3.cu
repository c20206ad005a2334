/// The struct is the first of two declarators, and an attribute follows its name.
/// Easy
/// Right: (32))), ==> (32))) = {},
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  size_t w = input(6), h = input(4);
  float *host = new float[w * h];
  fill(host, w * h * sizeof(float));
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t array;
  cudaMallocArray(&array, &format, w, h);
  cudaMemcpy3DParms job __attribute__((aligned(32))), *request = &job;
  job.srcPtr = make_cudaPitchedPtr(host, w * sizeof(float), w, h);
  job.dstArray = array;
  job.extent = make_cudaExtent(w, h, 1);
  job.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(request);
  return 0;
}
