// A Thrust reduction on the same stream returns a value, so the pinned download before it has arrived.
#include <cuda_runtime.h>
#include <cstdlib>
#include <numeric>

#include <thrust/device_ptr.h>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <thrust/system/cuda/execution_policy.h>

#define TRY(call) do { if ((call) != cudaSuccess) std::exit(2); } while (0)

// Stands for earlier work: keeps its stream occupied for some 35 ms.
__global__ void busy() {
  for (long long start = clock64(); clock64() - start < 60000000;) {}
}

__global__ void weigh(int *weights) { weights[threadIdx.x] = 3; }

static bool consistent(int *device, int *pinned, int n, cudaStream_t stream) {
  TRY(cudaMemcpyAsync(pinned, device, n * sizeof(int), cudaMemcpyDeviceToHost, stream));
  thrust::device_ptr<int> first(device);
  const int total = thrust::reduce(thrust::cuda::par.on(stream), first, first + n, 0);
  return total == 3 * n && std::accumulate(pinned, pinned + n, 0) == total;
}

int main() {
  setenv("CUDA_MODULE_LOADING", "EAGER", 1); // loading a kernel late would wait for the device
  const int n = 400;
  int *device, *pinned;
  cudaStream_t stream;
  TRY(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  TRY(cudaMalloc(&device, n * sizeof(int)));
  TRY(cudaMallocHost(&pinned, n * sizeof(int)));
  busy<<<1, 1, 0, stream>>>();
  weigh<<<1, n, 0, stream>>>(device);
  return consistent(device, pinned, n, stream) ? 0 : 1;
}
