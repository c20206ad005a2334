// Correct: bytes / 4 is the number of floats and also the size in bytes of each
// of the four chunks. Chunk offsets are in floats: bytes / 16.
#include <cuda_runtime.h>

__global__ void twice(float *x, size_t n) {
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) x[i] *= 2;
}

int main() {
  const size_t bytes = 4 << 20;
  float *h, *d;
  cudaMallocHost(&h, bytes);
  cudaMalloc(&d, bytes);
  for (size_t i = 0; i < bytes / 4; ++i) h[i] = i;
  cudaStream_t s[4];
  for (int k = 0; k < 4; ++k) {
    cudaStreamCreate(&s[k]);
    cudaMemcpyAsync(d + k * (bytes / 16), h + k * (bytes / 16), bytes / 4,
                    cudaMemcpyHostToDevice, s[k]);
  }
  cudaDeviceSynchronize();
  twice<<<bytes / 4 / 256, 256>>>(d, bytes / 4);
  cudaMemcpy(h, d, bytes, cudaMemcpyDeviceToHost);
  for (int k = 0; k < 4; ++k) cudaStreamDestroy(s[k]);
  cudaFree(d);
  cudaFreeHost(h);
}
