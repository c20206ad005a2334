/// The source's slice height is among the unset fields; zero suits the one slice here, and not the other build's.
/// Right: cudaMemcpy3DParms job; ==> cudaMemcpy3DParms job = {}; job.srcPtr.ysize = h;
/// Build: VOLUME
#include <cuda_runtime.h>

#include "probe.h"

#ifdef VOLUME
enum { Slices = 3 };
#else
enum { Slices = 1 };
#endif

int main() {
  size_t w = input(4), h = input(3);
  float *host = new float[w * h * Slices];
  fill(host, w * h * Slices * sizeof(float));
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t array;
  cudaMalloc3DArray(&array, &format, make_cudaExtent(w, h, Slices));
  cudaMemcpy3DParms job;
  job.srcPtr.ptr = host;
  job.srcPtr.pitch = w * sizeof(float);
  job.dstArray = array;
  job.extent = make_cudaExtent(w, h, Slices);
  job.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&job);
  return 0;
}
