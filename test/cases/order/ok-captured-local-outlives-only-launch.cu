// A function captures an upload from its own local, and launches, awaits and destroys the graph before it returns.
#include <cuda_runtime.h>
#include <array>
#include <cstdlib>
#include <numeric>

#define TRY(call) do { if ((call) != cudaSuccess) std::exit(2); } while (0)

__global__ void addTerms(int *total, const int *terms) { atomicAdd(total, terms[threadIdx.x]); }

struct Executable {
  cudaGraphExec_t handle = nullptr;
  explicit Executable(cudaGraph_t graph) {
    TRY(cudaGraphInstantiate(&handle, graph, 0));
    TRY(cudaGraphDestroy(graph));
  }
  ~Executable() { cudaGraphExecDestroy(handle); }
  void run(int times, cudaStream_t stream) const {
    while (times-- > 0) TRY(cudaGraphLaunch(handle, stream));
    TRY(cudaStreamSynchronize(stream));
  }
};

static void repeatSum(int *total, int *scratch, int first, int times, cudaStream_t stream) {
  std::array<int, 4> terms{};
  std::iota(terms.begin(), terms.end(), first);
  cudaGraph_t graph;
  TRY(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  TRY(cudaMemcpyAsync(scratch, terms.data(), sizeof terms, cudaMemcpyHostToDevice, stream));
  addTerms<<<1, 4, 0, stream>>>(total, scratch);
  TRY(cudaStreamEndCapture(stream, &graph));
  Executable(graph).run(times, stream);
}

int main() {
  int *total, *scratch, got = 0;
  cudaStream_t stream;
  TRY(cudaStreamCreate(&stream));
  TRY(cudaMalloc(&total, sizeof(int)));
  TRY(cudaMalloc(&scratch, 4 * sizeof(int)));
  TRY(cudaMemset(total, 0, sizeof(int)));
  repeatSum(total, scratch, 1, 3, stream);
  repeatSum(total, scratch, 5, 2, stream);
  TRY(cudaMemcpy(&got, total, sizeof got, cudaMemcpyDeviceToHost));
  return got == 3 * 10 + 2 * 26 ? 0 : 1;
}
