/// The zero is an enumerator that is named once, and from which the next enumerators count.
/// Right: h, Flat) ==> h, 1)
#include <cuda_runtime.h>

#include "probe.h"

enum Slices { Flat = 0, Mono, Stereo };

int main() {
  size_t w = input(6), h = input(4);
  float *host = new float[w * h];
  fill(host, w * h * sizeof(float));
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMemcpy3DParms job = {};
  cudaMallocArray(&job.dstArray, &format, w, h);
  job.srcPtr = make_cudaPitchedPtr(host, w * sizeof(float), w, h);
  job.extent = make_cudaExtent(w, h, Flat);
  job.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&job);
  note(Stereo);
  return 0;
}
