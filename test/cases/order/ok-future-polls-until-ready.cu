// A future polls its event, yielding in between, before it reads the pinned answer.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <thread>

inline void checkCuda(cudaError_t status, const char *what, int line) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "line %d: %s: %s\n", line, what, cudaGetErrorString(status));
  std::exit(2);
}
#define CHECK(call) checkCuda((call), #call, __LINE__)

// Stands for earlier work: keeps its stream occupied for some 35 ms.
__global__ void busy() {
  for (long long start = clock64(); clock64() - start < 60000000;) {}
}

__global__ void answer(int *out) { *out = 42; }

class Future {
public:
  Future() {
    CHECK(cudaMallocHost(&value_, sizeof(int)));
    CHECK(cudaEventCreateWithFlags(&done_, cudaEventDisableTiming));
  }
  ~Future() { cudaEventDestroy(done_); cudaFreeHost(value_); }
  void start(const int *device, cudaStream_t stream) {
    CHECK(cudaMemcpyAsync(value_, device, sizeof(int), cudaMemcpyDeviceToHost, stream));
    CHECK(cudaEventRecord(done_, stream));
  }
  bool ready() const {
    const cudaError_t status = cudaEventQuery(done_);
    if (status == cudaErrorNotReady) return false;
    CHECK(status);
    return true;
  }
  int get() const {
    while (!ready()) std::this_thread::yield();
    return *value_;
  }
private:
  int *value_;
  cudaEvent_t done_;
};

int main() {
  setenv("CUDA_MODULE_LOADING", "EAGER", 1); // loading a kernel late would wait for the device
  int *device;
  cudaStream_t stream;
  Future future;
  CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  CHECK(cudaMalloc(&device, sizeof(int)));
  busy<<<1, 1, 0, stream>>>();
  answer<<<1, 1, 0, stream>>>(device);
  future.start(device, stream);
  return future.get() == 42 ? 0 : 1;
}
