/// The zero has a suffix, and stands in a list in braces.
/// Easy
/// Right: 0UL ==> 1
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  size_t w = input(6), h = input(4);
  short *host = new short[w * h];
  cudaChannelFormatDesc format = cudaCreateChannelDesc<short>();
  cudaMemcpy3DParms job = {};
  cudaMallocArray(&job.srcArray, &format, w, h);
  job.dstPtr = make_cudaPitchedPtr(host, w * sizeof(short), w, h);
  job.extent = {w, h, 0UL};
  job.kind = cudaMemcpyDeviceToHost;
  cudaMemcpy3D(&job);
  show(host, w * h * sizeof(short));
  return 0;
}
