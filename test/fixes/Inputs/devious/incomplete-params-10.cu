/// The crop's corner is checked by an assert and never stored, so zero would crop the wrong place.
/// Right: cudaMemcpy3DParms job; ==> cudaMemcpy3DParms job = {}; job.srcPos = corner;
#include <assert.h>
#include <cuda_runtime.h>

#include "probe.h"

static void crop(float *tile, cudaPitchedPtr volume, cudaPos corner, cudaExtent size) {
  assert(corner.x + size.width <= volume.xsize && corner.y + size.height <= volume.ysize);
  cudaMemcpy3DParms job;
  job.srcPtr = volume;
  job.dstPtr = make_cudaPitchedPtr(tile, size.width, size.width, size.height);
  job.extent = size;
  job.kind = cudaMemcpyDeviceToHost;
  cudaMemcpy3D(&job);
}

int main() {
  cudaPitchedPtr volume;
  cudaMalloc3D(&volume, make_cudaExtent(16 * sizeof(float), 8, 4));
  float tile[2 * 3 * 4];
  crop(tile, volume, make_cudaPos(5 * sizeof(float), 2, 1), make_cudaExtent(4 * sizeof(float), 3, 2));
  show(tile, sizeof tile);
  return 0;
}
