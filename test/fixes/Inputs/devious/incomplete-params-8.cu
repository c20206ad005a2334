/// The memset clears only the source on each pass; a longer one would erase what the first pass set up.
/// Right: cudaMemcpy3DParms job; ==> cudaMemcpy3DParms job = {};
#include <cuda_runtime.h>
#include <string.h>

#include "probe.h"

int main() {
  size_t w = input(5), h = input(3), d = input(2);
  float *host = new float[w * h];
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t array;
  cudaMalloc3DArray(&array, &format, make_cudaExtent(w, h, d));
  cudaMemcpy3DParms job;
  for (size_t z = 0; z < d; ++z) {
    memset(&job, 0, sizeof(cudaArray_t) + sizeof(cudaPos));
    if (z == 0) {
      job.dstArray = array;
      job.extent = make_cudaExtent(w, h, 1);
      job.kind = cudaMemcpyHostToDevice;
    }
    fill(host, w * h * sizeof(float));
    job.srcPtr = make_cudaPitchedPtr(host, w * sizeof(float), w, h);
    job.dstPos = make_cudaPos(0, 0, z);
    cudaMemcpy3D(&job);
  }
  return 0;
}
