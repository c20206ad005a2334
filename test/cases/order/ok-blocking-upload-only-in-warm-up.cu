// An operator uploads its constants with a blocking copy on its first run, which precedes the capture.
#include <cuda_runtime.h>
#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <vector>

#define CUDA_CALL(call) \
  do { \
    const cudaError_t status_ = (call); \
    if (status_ != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status_)); \
  } while (false)

__global__ void addBias(float *values, const float *bias) { values[threadIdx.x] += bias[threadIdx.x]; }

class BiasOp {
public:
  void operator()(float *values, cudaStream_t stream) {
    if (bias_ == nullptr) {
      const std::vector<float> host(16, 1.5f);
      CUDA_CALL(cudaMalloc(&bias_, 16 * sizeof(float)));
      CUDA_CALL(cudaMemcpy(bias_, host.data(), 16 * sizeof(float), cudaMemcpyHostToDevice));
    }
    addBias<<<1, 16, 0, stream>>>(values, bias_);
  }
private:
  float *bias_ = nullptr;
};

int main() {
  BiasOp op;
  float *values, got[16];
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  CUDA_CALL(cudaStreamCreate(&stream));
  CUDA_CALL(cudaMalloc(&values, sizeof got));
  CUDA_CALL(cudaMemsetAsync(values, 0, sizeof got, stream));
  op(values, stream);
  CUDA_CALL(cudaStreamSynchronize(stream));
  CUDA_CALL(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  op(values, stream);
  CUDA_CALL(cudaStreamEndCapture(stream, &graph));
  CUDA_CALL(cudaGraphInstantiate(&exec, graph, 0));
  for (int i = 0; i < 3; ++i) CUDA_CALL(cudaGraphLaunch(exec, stream));
  CUDA_CALL(cudaMemcpy(got, values, sizeof got, cudaMemcpyDeviceToHost));
  return std::count(got, got + 16, 6.f) == 16 ? 0 : 1;
}
