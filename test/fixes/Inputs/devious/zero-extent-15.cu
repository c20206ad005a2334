/// The zero is a template argument, which also selects the specialisation that allocates a 2D array.
/// Right: job.extent = make_cudaExtent(w, h, Depth) ==> job.extent = make_cudaExtent(w, h, Depth ? Depth : 1)
#include <cuda_runtime.h>

#include "probe.h"

template <size_t Depth> cudaArray_t create(size_t w, size_t h) {
  cudaArray_t array;
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMalloc3DArray(&array, &format, make_cudaExtent(w, h, Depth));
  return array;
}

template <> cudaArray_t create<0>(size_t w, size_t h) {
  cudaArray_t array;
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMallocArray(&array, &format, w, h);
  return array;
}

template <size_t Depth> void upload(float *host, size_t w, size_t h) {
  cudaMemcpy3DParms job = {};
  job.dstArray = create<Depth>(w, h);
  job.srcPtr = make_cudaPitchedPtr(host, w * sizeof(float), w, h);
  job.extent = make_cudaExtent(w, h, Depth);
  job.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&job);
}

int main() {
  size_t w = input(4), h = input(3);
  float *host = new float[w * h * 2];
  fill(host, w * h * 2 * sizeof(float));
  upload<0>(host, w, h);
  upload<2>(host, w, h);
  return 0;
}
