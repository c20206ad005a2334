// Correct: the mask has one byte a pixel but is typed uchar4 for vector loads, so
// its rows are `width` bytes. The colour image has `width` uchar4 pixels a row.
#include <cuda_runtime.h>
#include <vector>

__global__ void invert(uchar4 *mask, size_t pitch) {
  uchar4 *p = (uchar4 *)((char *)mask + blockIdx.x * pitch) + threadIdx.x;
  *p = make_uchar4(~p->x, ~p->y, ~p->z, ~p->w);
}

int main() {
  const int width = 640, height = 480;
  std::vector<uchar4> colour(width * height), mask(width / 4 * height);
  uchar4 *d_colour, *d_mask;
  size_t colourPitch, maskPitch;
  cudaMallocPitch(&d_colour, &colourPitch, width * sizeof(uchar4), height);
  cudaMallocPitch(&d_mask, &maskPitch, width, height);
  cudaMemcpy2D(d_colour, colourPitch, colour.data(), width * sizeof(uchar4),
               width * sizeof(uchar4), height, cudaMemcpyHostToDevice);
  cudaMemcpy2D(d_mask, maskPitch, mask.data(), width, width, height, cudaMemcpyHostToDevice);
  invert<<<height, width / 4>>>(d_mask, maskPitch);
  cudaMemcpy2D(mask.data(), width, d_mask, maskPitch, width, height, cudaMemcpyDeviceToHost);
  cudaFree(d_colour);
  cudaFree(d_mask);
}
