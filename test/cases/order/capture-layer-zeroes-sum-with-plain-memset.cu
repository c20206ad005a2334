// A network's layers are enqueued through a virtual call while an engine records them.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <vector>

inline void checkCuda(cudaError_t status, const char *what, int line) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "line %d: %s: %s\n", line, what, cudaGetErrorString(status));
  std::exit(2);
}
#define CHECK(call) checkCuda((call), #call, __LINE__)

__global__ void countThreads(int *sum) { atomicAdd(sum, 1); }

struct Layer {
  virtual ~Layer() = default;
  virtual void enqueue(int *output, cudaStream_t stream) = 0;
};

struct Reduce final : Layer {
  void enqueue(int *output, cudaStream_t stream) override {
#ifdef FIXED
    CHECK(cudaMemsetAsync(output, 0, sizeof(int), stream));
#else
    CHECK(cudaMemset(output, 0, sizeof(int))); // BUG(cuda-capture-unsafe-copy)
#endif
    countThreads<<<1, 64, 0, stream>>>(output);
  }
};

int main() {
  setenv("CUDA_MODULE_LOADING", "EAGER", 1); // loading a kernel late would wait for the device
  std::vector<std::unique_ptr<Layer>> layers;
  layers.push_back(std::make_unique<Reduce>());
  int *output;
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  CHECK(cudaMalloc(&output, sizeof(int)));
  CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  for (auto &layer : layers) layer->enqueue(output, stream);
  CHECK(cudaStreamEndCapture(stream, &graph));
  CHECK(cudaGraphInstantiate(&exec, graph, 0));
  CHECK(cudaDeviceSynchronize());
  for (int i = 0; i < 3; ++i) CHECK(cudaGraphLaunch(exec, stream));
  CHECK(cudaStreamSynchronize(stream));
  int got = 0;
  CHECK(cudaMemcpy(&got, output, sizeof got, cudaMemcpyDeviceToHost));
  return got == 64 ? 0 : 1;
}
