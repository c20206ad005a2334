// Weights and biases are prefetched on a copy stream, and an event releases the layer.
#include <cuda_runtime.h>
#include <algorithm>
#include <cstdlib>
#include <vector>

#define TRY(call) do { if ((call) != cudaSuccess) std::exit(2); } while (0)

// Stands for earlier work: keeps its stream occupied for some 35 ms.
__global__ void busy() {
  for (long long start = clock64(); clock64() - start < 60000000;) {}
}

__global__ void affine(float *out, const float *weight, const float *bias) {
  out[threadIdx.x] = 2 * weight[threadIdx.x] + bias[threadIdx.x];
}

int main() {
  setenv("CUDA_MODULE_LOADING", "EAGER", 1); // loading a kernel late would wait for the device
  constexpr int n = 256;
  constexpr size_t bytes = n * sizeof(float);
  float *hostWeight, *hostBias, *weight, *bias, *out;
  cudaStream_t copy, compute;
  cudaEvent_t loaded;
  TRY(cudaStreamCreate(&copy));
  TRY(cudaStreamCreate(&compute));
  TRY(cudaEventCreate(&loaded));
  TRY(cudaMallocHost(&hostWeight, bytes));
  TRY(cudaMallocHost(&hostBias, bytes));
  TRY(cudaMalloc(&weight, bytes));
  TRY(cudaMalloc(&bias, bytes));
  TRY(cudaMalloc(&out, bytes));
  TRY(cudaMemset(bias, 0, bytes));
  TRY(cudaDeviceSynchronize());
  std::fill_n(hostWeight, n, 3.f);
  std::fill_n(hostBias, n, 1.f);

  TRY(cudaMemcpyAsync(weight, hostWeight, bytes, cudaMemcpyHostToDevice, copy));
  TRY(cudaEventRecord(loaded, copy));
  busy<<<1, 1, 0, copy>>>();
  TRY(cudaMemcpyAsync(bias, hostBias, bytes, cudaMemcpyHostToDevice, copy));
#ifdef FIXED
  TRY(cudaEventRecord(loaded, copy));
#endif
  TRY(cudaStreamWaitEvent(compute, loaded, 0));
  affine<<<1, n, 0, compute>>>(out, weight, bias); // BUG(cuda-missing-sync)

  TRY(cudaDeviceSynchronize());
  std::vector<float> got(n);
  TRY(cudaMemcpy(got.data(), out, bytes, cudaMemcpyDeviceToHost));
  return std::count(got.begin(), got.end(), 7.f) == n ? 0 : 1;
}
