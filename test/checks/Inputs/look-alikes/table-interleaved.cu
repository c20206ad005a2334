// Correct: even slots are pinned and odd slots are device memory. Lane k holds
// 256 << k floats in both of its slots.
#include <cuda_runtime.h>
#include <cstring>

int main() {
  const int lanes = 3;
  float **slot = new float *[2 * lanes];
  cudaStream_t *streams = new cudaStream_t[lanes];
  for (int i = 0; i < 2 * lanes; ++i) {
    const size_t bytes = (256 << (i / 2)) * sizeof(float);
    if (i % 2) cudaMalloc(&slot[i], bytes);
    else cudaMallocHost(&slot[i], bytes);
  }
  for (int k = 0; k < lanes; ++k) {
    const size_t bytes = (256 << k) * sizeof(float);
    int at = 2 * k;
    cudaStreamCreate(&streams[k]);
    memset(slot[at], 0, bytes);
    cudaMemcpyAsync(slot[at + 1], slot[at], bytes, cudaMemcpyHostToDevice, streams[k]);
    ++at;
    cudaMemcpyAsync(slot[at ^ 1], slot[at], bytes, cudaMemcpyDeviceToHost, streams[k]);
  }
  cudaDeviceSynchronize();
  for (int k = 0; k < lanes; ++k) {
    cudaFreeHost(slot[2 * k]);
    cudaFree(slot[2 * k + 1]);
    cudaStreamDestroy(streams[k]);
  }
  delete[] slot;
  delete[] streams;
}
