/// The extent's volume also moves the cursor through the file, so a depth of 1 in the job alone repeats the first image.
/// Right: make_cudaExtent(w, h, 0); ==> make_cudaExtent(w, h, 1);
#include <cuda_runtime.h>

#include "probe.h"

static size_t texels(cudaExtent extent) { return extent.width * extent.height * extent.depth; }

int main() {
  size_t w = input(6), h = input(4);
  float *file = new float[2 * w * h], *cursor = file;
  fill(file, 2 * w * h * sizeof(float));
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  const cudaExtent image = make_cudaExtent(w, h, 0);
  for (int i = 0; i < 2; ++i) {
    cudaMemcpy3DParms job = {};
    cudaMallocArray(&job.dstArray, &format, w, h);
    job.srcPtr = make_cudaPitchedPtr(cursor, w * sizeof(float), w, h);
    job.extent = image;
    job.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&job);
    cursor += texels(image);
  }
  delete[] file;
  return 0;
}
