// Three streams are chained by short-lived events, and the host waits only for the last.
#include <cuda_runtime.h>
#include <cstdlib>
#include <stdexcept>

#define CUDA_CALL(call) \
  do { \
    const cudaError_t status_ = (call); \
    if (status_ != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status_)); \
  } while (false)

// Stands for earlier work: keeps its stream occupied for some 35 ms.
__global__ void busy() {
  for (long long start = clock64(); clock64() - start < 60000000;) {}
}

__global__ void produce(float2 *points) { points[threadIdx.x] = make_float2(1.f, 2.f); }

class Queue {
public:
  Queue() { CUDA_CALL(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking)); }
  Queue(const Queue &) = delete;
  ~Queue() { cudaStreamDestroy(stream_); }
  operator cudaStream_t() const { return stream_; }
  void follow(const Queue &other) {
    cudaEvent_t mark;
    CUDA_CALL(cudaEventCreateWithFlags(&mark, cudaEventDisableTiming));
    CUDA_CALL(cudaEventRecord(mark, other));
    CUDA_CALL(cudaStreamWaitEvent(stream_, mark, 0));
    CUDA_CALL(cudaEventDestroy(mark));
  }
private:
  cudaStream_t stream_;
};

int main() {
  setenv("CUDA_MODULE_LOADING", "EAGER", 1); // loading a kernel late would wait for the device
  const int n = 80;
  Queue producer, reader, cleaner;
  float2 *device, *host;
  CUDA_CALL(cudaMalloc(&device, n * sizeof(float2)));
  CUDA_CALL(cudaMallocHost(&host, n * sizeof(float2)));
  busy<<<1, 1, 0, producer>>>();
  produce<<<1, n, 0, producer>>>(device);
  reader.follow(producer);
  CUDA_CALL(cudaMemcpyAsync(host, device, n * sizeof(float2), cudaMemcpyDeviceToHost, reader));
  cleaner.follow(reader);
  CUDA_CALL(cudaMemsetAsync(device, 0, n * sizeof(float2), cleaner));
  CUDA_CALL(cudaStreamSynchronize(cleaner));
  for (int i = 0; i < n; ++i)
    if (host[i].x != 1.f || host[i].y != 2.f) return 1;
  return 0;
}
