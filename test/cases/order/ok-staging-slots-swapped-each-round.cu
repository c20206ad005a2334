// Two staging slots swap roles each round; the one about to be refilled is awaited at the loop's end.
#include <cuda_runtime.h>
#include <algorithm>
#include <cstdlib>
#include <utility>
#include <vector>

#define TRY(call) do { if ((call) != cudaSuccess) std::exit(2); } while (0)

// Stands for earlier work: keeps its stream occupied for some 35 ms.
__global__ void busy() {
  for (long long start = clock64(); clock64() - start < 60000000;) {}
}

struct Slot {
  int *host;
  cudaEvent_t sent;
};

static Slot makeSlot(size_t bytes) {
  Slot slot;
  TRY(cudaMallocHost(&slot.host, bytes));
  TRY(cudaEventCreate(&slot.sent));
  return slot;
}

int main(int argc, char **) {
  setenv("CUDA_MODULE_LOADING", "EAGER", 1); // loading a kernel late would wait for the device
  const int n = 256, rounds = 5 + argc;
  const size_t bytes = n * sizeof(int);
  Slot front = makeSlot(bytes), back = makeSlot(bytes);
  int *device;
  cudaStream_t stream;
  TRY(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  TRY(cudaMalloc(&device, rounds * bytes));
  busy<<<1, 1, 0, stream>>>();
  for (int r = 0; r < rounds; ++r) {
    std::fill_n(front.host, n, r + 1);
    TRY(cudaMemcpyAsync(device + r * n, front.host, bytes, cudaMemcpyHostToDevice, stream));
    TRY(cudaEventRecord(front.sent, stream));
    std::swap(front, back);
    if (r > 0) TRY(cudaEventSynchronize(front.sent));
  }
  TRY(cudaEventSynchronize(back.sent));
  std::vector<int> got(rounds * n);
  TRY(cudaMemcpy(got.data(), device, rounds * bytes, cudaMemcpyDeviceToHost));
  for (int i = 0; i < rounds * n; ++i)
    if (got[i] != i / n + 1) return 1;
  return 0;
}
