// One step of a recurrence is recorded from a lambda; a tensor's assign has a default stream argument.
#include <cuda_runtime.h>
#include <cstdlib>
#include <stdexcept>
#include <vector>

#define CUDA_CALL(call) \
  do { \
    const cudaError_t status_ = (call); \
    if (status_ != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status_)); \
  } while (false)

__global__ void increment(float *next, const float *state) { next[threadIdx.x] = state[threadIdx.x] + 1; }

struct Tensor {
  float *data;
  size_t bytes;
  explicit Tensor(int n) : bytes(n * sizeof(float)) {
    CUDA_CALL(cudaMalloc(&data, bytes));
    CUDA_CALL(cudaMemset(data, 0, bytes));
  }
  void assign(const Tensor &from, cudaStream_t stream = nullptr) {
    CUDA_CALL(cudaMemcpyAsync(data, from.data, bytes, cudaMemcpyDeviceToDevice, stream));
  }
};

template <class Body> cudaGraphExec_t record(cudaStream_t stream, Body &&body) {
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  CUDA_CALL(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  body();
  CUDA_CALL(cudaStreamEndCapture(stream, &graph));
  CUDA_CALL(cudaGraphInstantiate(&exec, graph, 0));
  CUDA_CALL(cudaGraphDestroy(graph));
  return exec;
}

int main() {
  setenv("CUDA_MODULE_LOADING", "EAGER", 1); // loading a kernel late would wait for the device
  const int n = 32;
  Tensor state(n), next(n);
  cudaStream_t stream;
  CUDA_CALL(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  cudaGraphExec_t step = record(stream, [&] {
    increment<<<1, n, 0, stream>>>(next.data, state.data);
#ifdef FIXED
    state.assign(next, stream);
#else
    state.assign(next); // BUG(cuda-capture-unsafe-copy)
#endif
  });
  CUDA_CALL(cudaDeviceSynchronize());
  for (int i = 0; i < 5; ++i) CUDA_CALL(cudaGraphLaunch(step, stream));
  CUDA_CALL(cudaStreamSynchronize(stream));
  std::vector<float> got(n);
  CUDA_CALL(cudaMemcpy(got.data(), state.data, state.bytes, cudaMemcpyDeviceToHost));
  return got == std::vector<float>(n, 5.f) ? 0 : 1;
}
