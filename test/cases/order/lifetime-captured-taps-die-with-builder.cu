// A filter records its graph in one method, with taps computed there, and replays it in another.
#include <cuda_runtime.h>
#include <cstdlib>
#include <stdexcept>
#include <vector>

#define CUDA_CALL(call) \
  do { \
    const cudaError_t status_ = (call); \
    if (status_ != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status_)); \
  } while (false)

class Filter {
public:
  static constexpr int kTaps = 32;
  Filter() {
    CUDA_CALL(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking));
    CUDA_CALL(cudaMalloc(&deviceTaps_, kTaps * sizeof(float)));
  }
  void build(float gain) {
#ifdef FIXED
    std::vector<float> &taps = keptTaps_;
#else
    std::vector<float> taps;
#endif
    taps.assign(kTaps, gain);
    cudaGraph_t graph;
    CUDA_CALL(cudaStreamBeginCapture(stream_, cudaStreamCaptureModeGlobal));
    CUDA_CALL(cudaMemcpyAsync(deviceTaps_, taps.data(), kTaps * sizeof(float), cudaMemcpyHostToDevice, stream_)); // BUG(cuda-async-lifetime)
    CUDA_CALL(cudaStreamEndCapture(stream_, &graph));
    CUDA_CALL(cudaGraphInstantiate(&exec_, graph, 0));
    CUDA_CALL(cudaGraphDestroy(graph));
  }
  std::vector<float> run() {
    std::vector<float> out(kTaps, -1.f);
    CUDA_CALL(cudaGraphLaunch(exec_, stream_));
    CUDA_CALL(cudaStreamSynchronize(stream_));
    CUDA_CALL(cudaMemcpy(out.data(), deviceTaps_, kTaps * sizeof(float), cudaMemcpyDeviceToHost));
    return out;
  }
private:
  cudaStream_t stream_;
  cudaGraphExec_t exec_ = nullptr;
  float *deviceTaps_;
  std::vector<float> keptTaps_;
};

int main() {
  Filter filter;
  filter.build(0.25f);
  for (float tap : filter.run())
    if (tap != 0.25f) return 1;
  return 0;
}
