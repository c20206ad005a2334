// Scores are downloaded into a registered vector on a temporary stream, which is then destroyed.
#include <cuda_runtime.h>
#include <cstdlib>
#include <numeric>
#include <vector>

#define TRY(call) do { if ((call) != cudaSuccess) std::exit(2); } while (0)

// Stands for earlier work: keeps its stream occupied for some 35 ms.
__global__ void busy() {
  for (long long start = clock64(); clock64() - start < 60000000;) {}
}

__global__ void score(int *scores) { scores[threadIdx.x] = threadIdx.x + 1; }

struct TemporaryStream {
  cudaStream_t handle;
  TemporaryStream() { TRY(cudaStreamCreate(&handle)); }
  ~TemporaryStream() {
#ifdef FIXED
    cudaStreamSynchronize(handle);
#endif
    cudaStreamDestroy(handle);
  }
};

int main() {
  setenv("CUDA_MODULE_LOADING", "EAGER", 1); // loading a kernel late would wait for the device
  const int n = 1024;
  std::vector<int> scores(n, 0);
  int *device;
  TRY(cudaMalloc(&device, n * sizeof(int)));
  TRY(cudaHostRegister(scores.data(), n * sizeof(int), cudaHostRegisterDefault));
  {
    TemporaryStream stream;
    busy<<<1, 1, 0, stream.handle>>>();
    score<<<1, n, 0, stream.handle>>>(device);
    TRY(cudaMemcpyAsync(scores.data(), device, n * sizeof(int), cudaMemcpyDeviceToHost, stream.handle));
  }
  const int total = std::accumulate(scores.begin(), scores.end(), 0); // BUG(cuda-missing-sync)
  TRY(cudaHostUnregister(scores.data()));
  TRY(cudaFree(device));
  return total == n * (n + 1) / 2 ? 0 : 1;
}
