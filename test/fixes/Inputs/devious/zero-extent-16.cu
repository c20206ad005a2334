/// The memory comes from the 2D allocator, but its rows are a stack of slices, all of which are to be uploaded.
/// Right: h, 0); ==> h, slices);
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  size_t w = input(10), h = input(4), slices = input(3), pitch;
  size_t line = w * sizeof(float);
  float *stack, *host = new float[w * h * slices];
  fill(host, line * h * slices);
  size_t rows = h * slices;
  cudaMallocPitch(&stack, &pitch, line, rows);

  cudaMemcpy3DParms job = {};
  job.srcPtr = make_cudaPitchedPtr(host, line, w, h);
  job.dstPtr = make_cudaPitchedPtr(stack, pitch, w, h);
  job.extent = make_cudaExtent(line, h, 0);
  job.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&job);
  delete[] host;
  return 0;
}
