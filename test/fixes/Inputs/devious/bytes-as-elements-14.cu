/// A specialisation chooses between an array and linear memory, and the width is right for the second.
/// Right: Extent(w * sizeof(float), h, 1) ==> Extent(Texture ? w : w * sizeof(float), h, 1)
#include <cuda_runtime.h>

#include "probe.h"

template <bool Texture> void target(cudaMemcpy3DParms &job, size_t w, size_t h) {
  cudaMalloc3D(&job.dstPtr, cudaExtent{w * sizeof(float), h, 1});
}

template <> void target<true>(cudaMemcpy3DParms &job, size_t w, size_t h) {
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMallocArray(&job.dstArray, &format, w, h);
}

template <bool Texture> void upload(float *host, size_t w, size_t h) {
  cudaMemcpy3DParms job = {};
  target<Texture>(job, w, h);
  job.srcPtr = make_cudaPitchedPtr(host, w * sizeof(float), w, h);
  job.extent = make_cudaExtent(w * sizeof(float), h, 1);
  job.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&job);
}

int main() {
  size_t w = input(8), h = input(3);
  float *host = new float[w * h];
  fill(host, w * h * sizeof(float));
  upload<true>(host, w, h);
  void (*const fallback)(float *, size_t, size_t) = upload<false>;
  fallback(host, w, h);
  return 0;
}
