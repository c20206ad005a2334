#include <cuda_runtime.h>

void upload(const float *host, int n) {
  float *first, *second;
  cudaMalloc(&first, n * sizeof(float));
  cudaMalloc(&second, 2 * n);
  cudaMemcpy(second, first, n, cudaMemcpyDeviceToDevice);
}
