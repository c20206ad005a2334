/// The width is a default member initialiser, from which the next one takes the host's pitch.
/// Right: Extent(tile.width, ==> Extent(tile.columns,
#include <cuda_runtime.h>

#include "probe.h"

struct Tile {
  size_t columns, rows;
  size_t width = columns * sizeof(float);
  size_t pitch = width;
};

int main() {
  size_t w = input(7), h = input(5);
  Tile tile{w, h};
  float *host = new float[w * h];
  fill(host, w * h * sizeof(float));
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMemcpy3DParms job = {};
  cudaMallocArray(&job.dstArray, &format, w, h);
  job.srcPtr = make_cudaPitchedPtr(host, tile.pitch, w, h);
  job.extent = make_cudaExtent(tile.width, tile.rows, 1);
  job.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&job);
  return 0;
}
