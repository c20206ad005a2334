/// The depth is also where the slow path takes over, so a literal 1 in the extent has the slice handled twice.
/// Right: endSlice = 0; ==> endSlice = 1;
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  size_t w = input(6), h = input(4);
  float *host = new float[w * h];
  fill(host, w * h * sizeof(float));
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMemcpy3DParms job = {};
  cudaMallocArray(&job.dstArray, &format, w, h);
  job.srcPtr = make_cudaPitchedPtr(host, w * sizeof(float), w, h);
  job.kind = cudaMemcpyHostToDevice;

  // The whole image is to become resident: the slices [0, endSlice).
  const size_t endSlice = 0;
  job.extent = make_cudaExtent(w, h, endSlice);
  cudaMemcpy3D(&job);
  // Whatever is not resident is left to the slow path.
  for (size_t z = endSlice; z < 1; ++z)
    note(z);
  delete[] host;
  return 0;
}
