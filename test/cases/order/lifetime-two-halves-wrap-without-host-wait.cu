// A file is streamed to the device through two pinned halves, with an event for each.
#include <cuda_runtime.h>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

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

constexpr size_t kChunk = 8192;

struct Half {
  char *data;
  cudaEvent_t drained;
};

int main(int argc, char **) {
  setenv("CUDA_MODULE_LOADING", "EAGER", 1); // loading a kernel late would wait for the device
  const size_t chunks = 4 + argc;
  std::vector<char> file(chunks * kChunk), back(chunks * kChunk);
  for (size_t i = 0; i < file.size(); ++i) file[i] = static_cast<char>(1 + i / kChunk);
  char *device;
  cudaStream_t stream;
  std::array<Half, 2> halves;
  CHECK(cudaStreamCreate(&stream));
  CHECK(cudaMalloc(&device, file.size()));
  for (Half &half : halves) {
    CHECK(cudaMallocHost(&half.data, kChunk));
    CHECK(cudaEventCreateWithFlags(&half.drained, cudaEventDisableTiming));
  }
  busy<<<1, 1, 0, stream>>>();
  for (size_t c = 0; c < chunks; ++c) {
    Half &half = halves[c % 2];
#ifdef FIXED
    CHECK(cudaEventSynchronize(half.drained));
#else
    CHECK(cudaStreamWaitEvent(stream, half.drained, 0));
#endif
    std::memcpy(half.data, file.data() + c * kChunk, kChunk); // BUG(cuda-async-lifetime)
    CHECK(cudaMemcpyAsync(device + c * kChunk, half.data, kChunk, cudaMemcpyHostToDevice, stream));
    CHECK(cudaEventRecord(half.drained, stream));
  }
  CHECK(cudaStreamSynchronize(stream));
  CHECK(cudaMemcpy(back.data(), device, back.size(), cudaMemcpyDeviceToHost));
  return back == file ? 0 : 1;
}
