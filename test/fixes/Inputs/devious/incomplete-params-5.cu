/// The short memset comes after a field that only the other build sets, and a longer one would erase it.
/// Build: LOWER_HALF
/// Right: cudaMemcpy3DParms job; ==> cudaMemcpy3DParms job = {};
#include <string.h>
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  size_t w = input(4), h = input(4);
  float host[16];
  fill(host, sizeof host);
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t array;
  cudaMallocArray(&array, &format, w, h);
  cudaMemcpy3DParms job;
#ifdef LOWER_HALF
  job.dstPos = make_cudaPos(0, h / 2, 0);
#endif
  memset(&job, 0, sizeof(&job));
  job.dstArray = array;
  job.srcPtr = make_cudaPitchedPtr(host, w * sizeof(float), w, h);
  job.extent = make_cudaExtent(w, h / 2, 1);
  job.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&job);
  return 0;
}
