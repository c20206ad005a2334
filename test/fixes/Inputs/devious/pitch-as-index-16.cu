/// The view's operator() takes bytes for elements; the field is also read, rightly, through a pointer to a member.
/// Right: data[y * pitch + x] ==> data[y * (pitch / sizeof(float)) + x]
#include <cuda_runtime.h>

#include "probe.h"

struct View {
  float *data;
  size_t pitch;

  __device__ float &operator()(size_t x, size_t y) const { return data[y * pitch + x]; }
};

__global__ void brighten(View view) { view(threadIdx.x, blockIdx.x) = 1; }

static size_t property(const View &view, size_t View::*field) { return view.*field; }

int main() {
  size_t w = input(5), h = input(3), pitch;
  float *image, *host = new float[w * h];
  cudaMallocPitch(&image, &pitch, w * sizeof(float), h);
  View view = {image, pitch};
  brighten<<<h, w>>>(view);
  size_t line = w * sizeof(float);
  cudaMemcpy2D(host, line, image, property(view, &View::pitch), line, h, cudaMemcpyDeviceToHost);
  show(host, line * h);
  return 0;
}
