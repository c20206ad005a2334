// A trainer downloads its loss on a side stream, joins that stream and logs the value.
#include <cuda_runtime.h>
#include <cstdlib>
#include <stdexcept>
#include <vector>

#define CUDA_CALL(call) \
  do { \
    const cudaError_t status_ = (call); \
    if (status_ != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status_)); \
  } while (false)

// Stands for earlier work: keeps its stream occupied for some 35 ms.
__global__ void busy() {
  for (long long start = clock64(); clock64() - start < 60000000;) {}
}

__global__ void computeLoss(float *loss, int step) { *loss = 8.f - step; }

struct Trainer {
  cudaStream_t compute, metrics;
  cudaEvent_t computed, copied;
  float *deviceLoss, *hostLoss;

  void init() {
    CUDA_CALL(cudaStreamCreate(&compute));
    CUDA_CALL(cudaStreamCreate(&metrics));
    CUDA_CALL(cudaEventCreateWithFlags(&computed, cudaEventDisableTiming));
    CUDA_CALL(cudaEventCreateWithFlags(&copied, cudaEventDisableTiming));
    CUDA_CALL(cudaMalloc(&deviceLoss, sizeof(float)));
    CUDA_CALL(cudaMallocHost(&hostLoss, sizeof(float)));
    *hostLoss = 0;
  }
  float step(int index) {
    busy<<<1, 1, 0, compute>>>();
    computeLoss<<<1, 1, 0, compute>>>(deviceLoss, index);
    CUDA_CALL(cudaEventRecord(computed, compute));
    CUDA_CALL(cudaStreamWaitEvent(metrics, computed, 0));
    CUDA_CALL(cudaMemcpyAsync(hostLoss, deviceLoss, sizeof(float), cudaMemcpyDeviceToHost, metrics));
    CUDA_CALL(cudaEventRecord(copied, metrics));
    CUDA_CALL(cudaStreamWaitEvent(compute, copied, 0));
#ifdef FIXED
    CUDA_CALL(cudaEventSynchronize(copied));
#endif
    return *hostLoss; // BUG(cuda-missing-sync)
  }
};

int main() {
  setenv("CUDA_MODULE_LOADING", "EAGER", 1); // loading a kernel late would wait for the device
  Trainer trainer;
  trainer.init();
  std::vector<float> log;
  for (int i = 0; i < 3; ++i) log.push_back(trainer.step(i));
  CUDA_CALL(cudaDeviceSynchronize());
  return log == std::vector<float>{8.f, 7.f, 6.f} ? 0 : 1;
}
