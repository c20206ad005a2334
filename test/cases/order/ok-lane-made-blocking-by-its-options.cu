// A factory makes blocking streams unless asked otherwise, so plain sets and copies order themselves with them.
#include <cuda_runtime.h>
#include <cstdlib>

#define TRY(call) do { if ((call) != cudaSuccess) std::exit(2); } while (0)

// Stands for earlier work: keeps its stream occupied for some 35 ms.
__global__ void busy() {
  for (long long start = clock64(); clock64() - start < 60000000;) {}
}

struct Options { bool detached = false; };

static cudaStream_t makeLane(const Options &options = Options()) {
  cudaStream_t lane;
  TRY(cudaStreamCreateWithFlags(&lane, options.detached ? cudaStreamNonBlocking : cudaStreamDefault));
  return lane;
}

__global__ void vote(int *ballots) { ballots[threadIdx.x] += 3; }

int main() {
  setenv("CUDA_MODULE_LOADING", "EAGER", 1); // loading a kernel late would wait for the device
  int *ballots, got[64];
  cudaStream_t lane = makeLane();
  TRY(cudaMalloc(&ballots, sizeof got));
  busy<<<1, 1>>>();
  TRY(cudaMemset(ballots, 0, sizeof got));
  busy<<<1, 1, 0, lane>>>();
  vote<<<1, 64, 0, lane>>>(ballots);
  TRY(cudaMemcpy(got, ballots, sizeof got, cudaMemcpyDeviceToHost));
  for (int v : got)
    if (v != 3) return 1;
  return 0;
}
