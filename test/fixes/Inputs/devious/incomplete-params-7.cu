/// The struct is the base of a class with a constructor, so empty braces clear nothing.
/// Right: Upload() { ==> Upload() : cudaMemcpy3DParms() {
#include <cuda_runtime.h>

#include "probe.h"

struct Upload : cudaMemcpy3DParms {
  Upload() { kind = cudaMemcpyHostToDevice; }
};

int main() {
  size_t w = input(6), h = input(3);
  float *host = new float[w * h];
  fill(host, w * h * sizeof(float));
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t array;
  cudaMallocArray(&array, &format, w, h);
  Upload job;
  job.dstArray = array;
  job.srcPtr = make_cudaPitchedPtr(host, w * sizeof(float), w, h);
  job.extent = make_cudaExtent(w, h, 1);
  cudaMemcpy3D(&job);
  return 0;
}
