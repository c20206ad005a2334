// Correct: the 2D copy gathers one alpha byte from each 4-byte pixel, so its
// width is 1, its source pitch 4 and its height the number of pixels.
#include <cuda_runtime.h>
#include <cstdio>
#include <vector>

int main() {
  const int w = 64, h = 48, pixels = w * h;
  std::vector<uchar4> image(pixels, make_uchar4(1, 2, 3, 255));
  std::vector<unsigned char> alpha(pixels);
  uchar4 *d_image;
  unsigned char *d_alpha;
  cudaMalloc(&d_image, pixels * sizeof(uchar4));
  cudaMalloc(&d_alpha, pixels);
  cudaMemcpy(d_image, image.data(), pixels * 4, cudaMemcpyHostToDevice);

  cudaMemcpy2D(d_alpha, 1, (unsigned char *)d_image + 3, sizeof(uchar4), 1, pixels,
               cudaMemcpyDeviceToDevice);
  cudaMemcpy(alpha.data(), d_alpha, pixels, cudaMemcpyDeviceToHost);
  // Clear the red channel in place.
  cudaMemset2D(d_image, sizeof(uchar4), 0, 1, pixels);
  printf("%d\n", alpha[0]);
  cudaFree(d_image);
  cudaFree(d_alpha);
}
