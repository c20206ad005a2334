// A histogram is reset by one method and filled by another, on the object's own stream.
#include <cuda_runtime.h>
#include <array>
#include <cstdio>
#include <cstdlib>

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

__global__ void tally(unsigned *bins) { atomicAdd(&bins[threadIdx.x % 16], 1u); }

class Histogram {
public:
  Histogram() {
    CHECK(cudaStreamCreateWithFlags(&worker_, cudaStreamNonBlocking));
    CHECK(cudaMalloc(&bins_, kBytes));
  }
  ~Histogram() { cudaFree(bins_); cudaStreamDestroy(worker_); }
  void reset() {
#ifdef FIXED
    CHECK(cudaMemsetAsync(bins_, 0, kBytes, worker_));
#else
    CHECK(cudaMemset(bins_, 0, kBytes)); // BUG(cuda-missing-sync)
#endif
  }
  void add(int samples) { tally<<<1, samples, 0, worker_>>>(bins_); }
  std::array<unsigned, 16> counts() const {
    std::array<unsigned, 16> out{};
    CHECK(cudaDeviceSynchronize());
    CHECK(cudaMemcpy(out.data(), bins_, kBytes, cudaMemcpyDeviceToHost));
    return out;
  }
private:
  static constexpr size_t kBytes = 16 * sizeof(unsigned);
  unsigned *bins_ = nullptr;
  cudaStream_t worker_ = nullptr;
};

int main() {
  setenv("CUDA_MODULE_LOADING", "EAGER", 1); // loading a kernel late would wait for the device
  Histogram histogram;
  busy<<<1, 1>>>();
  histogram.reset();
  histogram.add(256);
  for (unsigned count : histogram.counts())
    if (count != 16) return 1;
  return 0;
}
