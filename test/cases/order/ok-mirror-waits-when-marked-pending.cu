// A mirrored array notes that a download is pending, and its accessor waits only if the note is there.
#include <cuda_runtime.h>
#include <cstdlib>
#include <functional>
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

__global__ void ramp(int *values, int base) { values[threadIdx.x] = base + threadIdx.x; }

template <class T> class Mirrored {
public:
  explicit Mirrored(size_t count) : bytes_(count * sizeof(T)) {
    CUDA_CALL(cudaMalloc(&device_, bytes_));
    CUDA_CALL(cudaMallocHost(&host_, bytes_));
  }
  Mirrored(const Mirrored &) = delete;
  ~Mirrored() { cudaFree(device_); cudaFreeHost(host_); }
  T *device() { return device_; }
  void prefetch(cudaStream_t stream) {
    CUDA_CALL(cudaMemcpyAsync(host_, device_, bytes_, cudaMemcpyDeviceToHost, stream));
    settle_ = [stream] { return cudaStreamSynchronize(stream); };
  }
  const T &operator[](size_t i) {
    if (settle_) {
      CUDA_CALL(settle_());
      settle_ = nullptr;
    }
    return host_[i];
  }
private:
  size_t bytes_;
  T *device_ = nullptr, *host_ = nullptr;
  std::function<cudaError_t()> settle_;
};

int main() {
  setenv("CUDA_MODULE_LOADING", "EAGER", 1); // loading a kernel late would wait for the device
  const int n = 70;
  Mirrored<int> values(n);
  cudaStream_t stream;
  CUDA_CALL(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  for (int base = 100; base <= 200; base += 100) {
    busy<<<1, 1, 0, stream>>>();
    ramp<<<1, n, 0, stream>>>(values.device(), base);
    values.prefetch(stream);
    for (int i = 0; i < n; ++i)
      if (values[i] != base + i) return 1;
  }
  return 0;
}
