/// The depth is a constant that is 0 for images and 3 for volumes, so a literal 1 is wrong there.
/// Build: VOLUME
/// Right: job.extent = make_cudaExtent(w, h, layers) ==> job.extent = make_cudaExtent(w, h, layers ? layers : 1)
#include <cuda_runtime.h>

#include "probe.h"

#ifdef VOLUME
enum { layers = 3 };
#else
enum { layers = 0 };
#endif

int main() {
  size_t w = input(4), h = input(4);
  float host[4 * 4 * 3];
  fill(host, sizeof host);
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMemcpy3DParms job = {};
  cudaMalloc3DArray(&job.dstArray, &format, make_cudaExtent(w, h, layers));
  job.srcPtr = make_cudaPitchedPtr(host, w * sizeof(float), w, h);
  job.extent = make_cudaExtent(w, h, layers);
  job.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&job);
  return 0;
}
