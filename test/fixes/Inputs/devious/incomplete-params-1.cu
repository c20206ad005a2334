/// Another build has a goto, inside a macro, that would cross an initialiser.
/// Build: CHECKED
/// Right: cudaMemcpy3DParms job; ==> cudaMemcpy3DParms job; memset(&job, 0, sizeof job);
#include <cuda_runtime.h>
#include <string.h>

#include "probe.h"

#ifdef CHECKED
#define TRY(call) \
  if ((call) != cudaSuccess) \
  goto done
#else
#define TRY(call) call
#endif

int main() {
  size_t w = input(6), h = input(4);
  float *host = new float[w * h];
  fill(host, w * h * sizeof(float));
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t array;
  TRY(cudaMallocArray(&array, &format, w, h));
  cudaMemcpy3DParms job;
  job.srcPtr = make_cudaPitchedPtr(host, w * sizeof(float), w, h);
  job.dstArray = array;
  job.extent = make_cudaExtent(w, h, 1);
  job.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&job);
done:
  delete[] host;
  return 0;
}
