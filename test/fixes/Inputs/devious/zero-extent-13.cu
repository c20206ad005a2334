/// The array has one slice unless an option, through a structured binding, gives it more.
/// Right: Extent(w, h, 0) ==> Extent(w, h, shape.depth)
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  size_t w = input(5), h = input(4);
  cudaExtent shape = make_cudaExtent(w, h, 1);
  auto &[columns, rows, slices] = shape;
  if (input(1))
    slices += 2;
  float *host = new float[columns * rows * slices];
  fill(host, columns * rows * slices * sizeof(float));
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMemcpy3DParms job = {};
  cudaMalloc3DArray(&job.dstArray, &format, shape);
  job.srcPtr = make_cudaPitchedPtr(host, w * sizeof(float), w, h);
  job.extent = make_cudaExtent(w, h, 0);
  job.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&job);
  return 0;
}
