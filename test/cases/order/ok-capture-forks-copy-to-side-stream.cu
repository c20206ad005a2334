// A copy during capture names another stream, which an event has drawn into the same capture.
#include <cuda_runtime.h>
#include <algorithm>
#include <cstdio>
#include <cstdlib>

inline void checkCuda(cudaError_t status, const char *what, int line) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "line %d: %s: %s\n", line, what, cudaGetErrorString(status));
  std::exit(2);
}
#define CHECK(call) checkCuda((call), #call, __LINE__)

__global__ void setAll(int *values, int value) { values[threadIdx.x] = value; }
__global__ void addTo(int *sum, const int *term) { sum[threadIdx.x] += term[threadIdx.x]; }

struct Branch {
  cudaStream_t parent, side;
  cudaEvent_t edge;
  Branch(cudaStream_t from, cudaStream_t to, cudaEvent_t event) : parent(from), side(to), edge(event) {
    CHECK(cudaEventRecord(edge, parent));
    CHECK(cudaStreamWaitEvent(side, edge, 0));
  }
  ~Branch() {
    CHECK(cudaEventRecord(edge, side));
    CHECK(cudaStreamWaitEvent(parent, edge, 0));
  }
};

int main() {
  int *host, *sum, *term, got[48];
  cudaStream_t origin, side;
  cudaEvent_t edge;
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  CHECK(cudaStreamCreateWithFlags(&origin, cudaStreamNonBlocking));
  CHECK(cudaStreamCreateWithFlags(&side, cudaStreamNonBlocking));
  CHECK(cudaEventCreateWithFlags(&edge, cudaEventDisableTiming));
  CHECK(cudaMallocHost(&host, sizeof got));
  CHECK(cudaMalloc(&sum, sizeof got));
  CHECK(cudaMalloc(&term, sizeof got));
  std::fill_n(host, 48, 4);
  CHECK(cudaStreamBeginCapture(origin, cudaStreamCaptureModeGlobal));
  {
    Branch branch(origin, side, edge);
    CHECK(cudaMemcpyAsync(term, host, sizeof got, cudaMemcpyHostToDevice, side));
    setAll<<<1, 48, 0, origin>>>(sum, 5);
  }
  addTo<<<1, 48, 0, origin>>>(sum, term);
  CHECK(cudaStreamEndCapture(origin, &graph));
  CHECK(cudaGraphInstantiate(&exec, graph, 0));
  CHECK(cudaGraphLaunch(exec, origin));
  CHECK(cudaStreamSynchronize(origin));
  CHECK(cudaMemcpy(got, sum, sizeof got, cudaMemcpyDeviceToHost));
  return std::count(got, got + 48, 9) == 48 ? 0 : 1;
}
