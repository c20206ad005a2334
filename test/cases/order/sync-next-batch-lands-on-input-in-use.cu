// Batches are uploaded on one stream and summed on another, through a single device input buffer.
#include <cuda_runtime.h>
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

__global__ void sumInto(int *sums, const int *input) { sums[threadIdx.x] += input[threadIdx.x]; }

int main() {
  setenv("CUDA_MODULE_LOADING", "EAGER", 1); // loading a kernel late would wait for the device
  constexpr int width = 128, batches = 3;
  constexpr size_t bytes = width * sizeof(int);
  int *dataset, *input, *sums;
  cudaStream_t loader, compute;
  cudaEvent_t filled, consumed;
  CHECK(cudaStreamCreateWithFlags(&loader, cudaStreamNonBlocking));
  CHECK(cudaStreamCreateWithFlags(&compute, cudaStreamNonBlocking));
  CHECK(cudaEventCreateWithFlags(&filled, cudaEventDisableTiming));
  CHECK(cudaEventCreateWithFlags(&consumed, cudaEventDisableTiming));
  CHECK(cudaHostAlloc(&dataset, batches * bytes, cudaHostAllocDefault));
  CHECK(cudaMalloc(&input, bytes));
  CHECK(cudaMalloc(&sums, bytes));
  for (int i = 0; i < batches * width; ++i) dataset[i] = 1 + i / width;
  CHECK(cudaMemsetAsync(sums, 0, bytes, compute));
  busy<<<1, 1, 0, compute>>>();
  for (int b = 0; b < batches; ++b) {
#ifdef FIXED
    if (b > 0) CHECK(cudaStreamWaitEvent(loader, consumed, 0));
#endif
    CHECK(cudaMemcpyAsync(input, dataset + b * width, bytes, cudaMemcpyHostToDevice, loader)); // BUG(cuda-missing-sync)
    CHECK(cudaEventRecord(filled, loader));
    CHECK(cudaStreamWaitEvent(compute, filled, 0));
    sumInto<<<1, width, 0, compute>>>(sums, input);
    CHECK(cudaEventRecord(consumed, compute));
  }
  CHECK(cudaEventSynchronize(consumed));
  int got[width];
  CHECK(cudaMemcpy(got, sums, bytes, cudaMemcpyDeviceToHost));
  for (int v : got)
    if (v != 6) return 1;
  return 0;
}
