/// The depth is a constant that is zero in one build only; a literal 1 in its place loses the other's slices.
/// Build: VOLUME
/// Right: job.extent = make_cudaExtent(w, h, SLICES) ==> job.extent = make_cudaExtent(w, h, SLICES ? SLICES : 1)
#include <cuda_runtime.h>

#include "probe.h"

#ifdef VOLUME
#define SLICES 3
#else
#define SLICES 0
#endif

int main() {
  size_t w = input(6), h = input(4);
  float *host = new float[w * h * 3];
  fill(host, w * h * 3 * sizeof(float));
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMemcpy3DParms job = {};
  cudaMalloc3DArray(&job.dstArray, &format, make_cudaExtent(w, h, SLICES));
  job.srcPtr = make_cudaPitchedPtr(host, w * sizeof(float), w, h);
  job.extent = make_cudaExtent(w, h, SLICES);
  job.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&job);
  return 0;
}
