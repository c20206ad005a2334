// Hits go to pinned memory, then their count to a local on the same stream: that download waits for both.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <numeric>

inline void checkCuda(cudaError_t status, const char *what, int line) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "line %d: %s: %s\n", line, what, cudaGetErrorString(status));
  std::exit(2);
}
#define CHECK(call) checkCuda((call), #call, __LINE__)

// Stands for earlier work: keeps its stream occupied for some 35 ms.
__global__ void busy() {
  for (long long start = clock64(); clock64() - start < 60000000;) {}
}

__global__ void findEven(int *hits, int *count) {
  if (threadIdx.x % 2 == 0) hits[atomicAdd(count, 1)] = threadIdx.x;
}

struct Search {
  static constexpr int kMax = 100;
  int *hits, *count, *hostHits;
  cudaStream_t stream;
  Search() {
    CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    CHECK(cudaMalloc(&hits, kMax * sizeof(int)));
    CHECK(cudaMalloc(&count, sizeof(int)));
    CHECK(cudaMallocHost(&hostHits, kMax * sizeof(int)));
  }
  int sumOfHits() {
    CHECK(cudaMemsetAsync(hits, 0, kMax * sizeof(int), stream));
    CHECK(cudaMemsetAsync(count, 0, sizeof(int), stream));
    busy<<<1, 1, 0, stream>>>();
    findEven<<<1, kMax, 0, stream>>>(hits, count);
    int found = 0;
    CHECK(cudaMemcpyAsync(hostHits, hits, kMax * sizeof(int), cudaMemcpyDeviceToHost, stream));
    CHECK(cudaMemcpyAsync(&found, count, sizeof found, cudaMemcpyDeviceToHost, stream));
    return std::accumulate(hostHits, hostHits + found, 0);
  }
};

int main() {
  setenv("CUDA_MODULE_LOADING", "EAGER", 1); // loading a kernel late would wait for the device
  Search search;
  return search.sumOfHits() == 2450 ? 0 : 1;
}
