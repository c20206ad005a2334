// Correct: kCapacity is the arena's size in bytes and, separately, the number of
// samples. Every copy of the arena uses bytes; every copy of samples uses sizeof.
#include <cuda_runtime.h>
#include <cstdio>
#include <vector>

constexpr size_t kCapacity = 1 << 16;

__global__ void blockFirst(const float *in, float *partial) {
  if (threadIdx.x == 0) partial[blockIdx.x] = in[blockIdx.x * blockDim.x];
}

int main() {
  std::vector<float> samples(kCapacity, 1.0f);
  float *d_samples, *d_arena, *h_snapshot;
  cudaMalloc(&d_samples, kCapacity * sizeof(float));
  cudaMalloc(&d_arena, kCapacity);
  cudaMallocHost(&h_snapshot, kCapacity);
  cudaMemset(d_arena, 0, kCapacity);
  cudaMemcpy(d_samples, samples.data(), kCapacity * sizeof(float), cudaMemcpyHostToDevice);

  blockFirst<<<kCapacity / 256, 256>>>(d_samples, d_arena);
  cudaMemcpy(h_snapshot, d_arena, kCapacity, cudaMemcpyDeviceToHost);

  float sum = 0;
  for (size_t i = 0; i < kCapacity / 256; ++i) sum += h_snapshot[i];
  printf("%f\n", sum);
  cudaFree(d_samples);
  cudaFree(d_arena);
  cudaFreeHost(h_snapshot);
}
