/// A download from a 2D array, with the extent in braces.
/// Easy
/// Right: {w, h, 0} ==> {w, h, 1}
#include <cuda_runtime.h>
#include <stdlib.h>

#include "probe.h"

int main() {
  size_t w = input(5), h = input(3);
  int *host = (int *)calloc(w * h, sizeof(int));
  cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
  cudaArray_t tiles;
  cudaMallocArray(&tiles, &format, w, h);
  cudaMemcpy3DParms job = {};
  job.srcArray = tiles;
  job.dstPtr = make_cudaPitchedPtr(host, w * sizeof(int), w, h);
  job.extent = {w, h, 0};
  job.kind = cudaMemcpyDeviceToHost;
  cudaMemcpy3D(&job);
  show(host, w * h * sizeof(int));
  return 0;
}
