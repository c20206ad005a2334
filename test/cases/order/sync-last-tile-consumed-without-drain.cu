// Tiles come back through two pinned halves, one tile behind the GPU; the last is consumed after the loop.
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

constexpr int kTile = 128;

__global__ void render(int *tile, int value) { tile[threadIdx.x] = value; }

static int checksum(const int *tile) { return std::accumulate(tile, tile + kTile, 0); }

int main(int argc, char **) {
  setenv("CUDA_MODULE_LOADING", "EAGER", 1); // loading a kernel late would wait for the device
  const int tiles = 3 + argc;
  int *device, *host[2];
  cudaEvent_t arrived[2];
  cudaStream_t stream;
  CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  CHECK(cudaMalloc(&device, kTile * sizeof(int)));
  for (int half = 0; half < 2; ++half) {
    CHECK(cudaMallocHost(&host[half], kTile * sizeof(int)));
    CHECK(cudaEventCreate(&arrived[half]));
  }
  int total = 0;
  for (int t = 0; t < tiles; ++t) {
    const int now = t & 1, before = now ^ 1;
    busy<<<1, 1, 0, stream>>>();
    render<<<1, kTile, 0, stream>>>(device, t + 1);
    CHECK(cudaMemcpyAsync(host[now], device, kTile * sizeof(int), cudaMemcpyDeviceToHost, stream));
    CHECK(cudaEventRecord(arrived[now], stream));
    if (t > 0) {
      CHECK(cudaEventSynchronize(arrived[before]));
      total += checksum(host[before]);
    }
  }
#ifdef FIXED
  CHECK(cudaEventSynchronize(arrived[(tiles - 1) & 1]));
#endif
  total += checksum(host[(tiles - 1) & 1]); // BUG(cuda-missing-sync)
  CHECK(cudaStreamSynchronize(stream));
  return total == kTile * tiles * (tiles + 1) / 2 ? 0 : 1;
}
