// Correct: the kernel writes four byte planes into a buffer allocated as w * h
// 32-bit pixels. One plane is w * h bytes, and starts w * h / 4 words further on.
#include <cuda_runtime.h>
#include <cstdint>
#include <vector>

__global__ void split(const uint32_t *in, uint8_t *planes, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  for (int c = 0; c < 4; ++c) planes[c * n + i] = in[i] >> (8 * c);
}

int main() {
  const int w = 128, h = 96;
  std::vector<uint32_t> frame(w * h, 0xff102030u);
  std::vector<uint8_t> red(w * h), green(w * h);
  uint32_t *d_front, *d_back;
  cudaMalloc(&d_front, w * h * sizeof(uint32_t));
  cudaMalloc(&d_back, w * h * sizeof(uint32_t));
  cudaMemcpy(d_front, frame.data(), w * h * sizeof(uint32_t), cudaMemcpyHostToDevice);
  split<<<h, w>>>(d_front, (uint8_t *)d_back, w * h);
  cudaMemcpy(red.data(), d_back, w * h, cudaMemcpyDeviceToHost);
  cudaMemcpy(green.data(), d_back + w * h / 4, w * h, cudaMemcpyDeviceToHost);
  cudaFree(d_front);
  cudaFree(d_back);
}
