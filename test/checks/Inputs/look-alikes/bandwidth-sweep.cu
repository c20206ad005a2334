// Correct: the sweep moves `size` bytes out of buffers of kMax floats, so it stays
// within their first quarter. The second test rightly treats `size` as a count.
#include <cuda_runtime.h>
#include <cstdio>

static const int kMax = 1 << 22;

__global__ void touch(float *p, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) p[i] += 1.0f;
}

int main() {
  float *h_link, *d_link, *d_compute;
  cudaMallocHost(&h_link, kMax * sizeof(float));
  cudaMalloc(&d_link, kMax * sizeof(float));
  cudaMalloc(&d_compute, kMax * sizeof(float));
  for (int i = 0; i < kMax; ++i) h_link[i] = i;
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  for (int size = 1024; size <= kMax; size *= 2) {
    float ms;
    cudaEventRecord(start);
    cudaMemcpy(d_link, h_link, size, cudaMemcpyHostToDevice);
    cudaEventRecord(stop);
    cudaEventSynchronize(stop);
    cudaEventElapsedTime(&ms, start, stop);
    printf("link: %d bytes, %.2f GB/s\n", size, size / ms * 1e-6);

    cudaMemset(d_compute, 0, size * sizeof(float));
    touch<<<size / 256, 256>>>(d_compute, size);
    cudaDeviceSynchronize();
  }
  cudaFree(d_link);
  cudaFree(d_compute);
  cudaFreeHost(h_link);
}
