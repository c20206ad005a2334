// A decoder rewrites its captured pinned input on purpose before each launch, and waits after it.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>

inline void checkCuda(cudaError_t status, const char *what, int line) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "line %d: %s: %s\n", line, what, cudaGetErrorString(status));
  std::exit(2);
}
#define CHECK(call) checkCuda((call), #call, __LINE__)

__global__ void nextToken(int *token) { *token = *token * 2 + 1; }

class Decoder {
public:
  Decoder() {
    CHECK(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking));
    CHECK(cudaMallocHost(&in_, sizeof(int)));
    CHECK(cudaMallocHost(&out_, sizeof(int)));
    CHECK(cudaMalloc(&token_, sizeof(int)));
  }
  int step(int token) {
    if (!exec_) record();
    *in_ = token;
    CHECK(cudaGraphLaunch(exec_, stream_));
    CHECK(cudaStreamSynchronize(stream_));
    return *out_;
  }
private:
  void record() {
    cudaGraph_t graph;
    CHECK(cudaStreamBeginCapture(stream_, cudaStreamCaptureModeThreadLocal));
    CHECK(cudaMemcpyAsync(token_, in_, sizeof(int), cudaMemcpyHostToDevice, stream_));
    nextToken<<<1, 1, 0, stream_>>>(token_);
    CHECK(cudaMemcpyAsync(out_, token_, sizeof(int), cudaMemcpyDeviceToHost, stream_));
    CHECK(cudaStreamEndCapture(stream_, &graph));
    CHECK(cudaGraphInstantiate(&exec_, graph, 0));
    CHECK(cudaGraphDestroy(graph));
  }
  cudaStream_t stream_;
  cudaGraphExec_t exec_ = nullptr;
  int *in_, *out_, *token_;
};

int main() {
  Decoder decoder;
  int token = 0;
  for (int i = 0; i < 5; ++i) token = decoder.step(token);
  return token == 31 ? 0 : 1;
}
