/// The depth of an upload to a 2D array is set to zero by a statement of its own.
/// Easy
/// Right: depth = 0 ==> depth = 1
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  size_t w = input(6), h = input(5);
  int *labels = new int[w * h];
  fill(labels, w * h * sizeof(int));
  cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
  cudaMemcpy3DParms job = {};
  cudaMallocArray(&job.dstArray, &format, w, h);
  job.srcPtr = make_cudaPitchedPtr(labels, w * sizeof(int), w, h);
  job.extent.width = w;
  job.extent.height = h;
  job.extent.depth = 0;
  job.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&job);
  return 0;
}
