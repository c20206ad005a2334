// Correct: the pinned buffer first stages n floats, then n one-byte flags. The
// second round moves n bytes because the payload is bytes.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstring>
#include <vector>

__global__ void positive(const float *x, unsigned char *flag, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && x[i] > 0) flag[i] = 1;
}

int main() {
  const int n = 4096;
  float *staging, *d_x;
  unsigned char *d_flag;
  cudaMallocHost(&staging, n * sizeof(float));
  cudaMalloc(&d_x, n * sizeof(float));
  cudaMalloc(&d_flag, n);
  for (int i = 0; i < n; ++i) staging[i] = i % 3 - 1;
  cudaMemcpy(d_x, staging, n * sizeof(float), cudaMemcpyHostToDevice);

  memset(staging, 0, n);
  cudaMemcpy(d_flag, staging, n, cudaMemcpyHostToDevice);
  positive<<<n / 256, 256>>>(d_x, d_flag, n);
  cudaMemcpy(staging, d_flag, n, cudaMemcpyDeviceToHost);
  std::vector<unsigned char> flags(n);
  memcpy(flags.data(), staging, n);
  printf("%d\n", flags[2]);
  cudaFree(d_x);
  cudaFree(d_flag);
  cudaFreeHost(staging);
}
