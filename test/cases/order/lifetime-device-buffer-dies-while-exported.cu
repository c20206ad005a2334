// A stream-ordered buffer is exported on an I/O stream and goes out of scope; the next one is made at once.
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

// Stands for earlier work: keeps its stream occupied for some 35 ms.
__global__ void busy() {
  for (long long start = clock64(); clock64() - start < 60000000;) {}
}

__global__ void paint(int *pixels, int colour) { pixels[threadIdx.x] = colour; }

template <class T> class DeviceBuffer {
public:
  DeviceBuffer(size_t count, cudaStream_t stream) : bytes_(count * sizeof(T)), stream_(stream) {
    CHECK(cudaMallocAsync(&raw_, bytes_, stream_));
  }
  DeviceBuffer(const DeviceBuffer &) = delete;
  ~DeviceBuffer() { cudaFreeAsync(raw_, stream_); } // BUG(cuda-async-lifetime)
  T *data() const { return static_cast<T *>(raw_); }
  size_t bytes() const { return bytes_; }
private:
  void *raw_ = nullptr;
  size_t bytes_;
  cudaStream_t stream_;
};

int main() {
  setenv("CUDA_MODULE_LOADING", "EAGER", 1); // loading a kernel late would wait for the device
  const int n = 512;
  int *exported;
  cudaStream_t work, io;
  cudaEvent_t painted, saved;
  CHECK(cudaStreamCreateWithFlags(&work, cudaStreamNonBlocking));
  CHECK(cudaStreamCreateWithFlags(&io, cudaStreamNonBlocking));
  CHECK(cudaEventCreate(&painted));
  CHECK(cudaEventCreate(&saved));
  CHECK(cudaMallocHost(&exported, n * sizeof(int)));
  {
    DeviceBuffer<int> image(n, work);
    paint<<<1, n, 0, work>>>(image.data(), 5);
    CHECK(cudaEventRecord(painted, work));
    CHECK(cudaStreamWaitEvent(io, painted, 0));
    busy<<<1, 1, 0, io>>>();
    CHECK(cudaMemcpyAsync(exported, image.data(), image.bytes(), cudaMemcpyDeviceToHost, io));
    CHECK(cudaEventRecord(saved, io));
#ifdef FIXED
    CHECK(cudaStreamWaitEvent(work, saved, 0));
#endif
  }
  DeviceBuffer<int> next(n, work);
  paint<<<1, n, 0, work>>>(next.data(), 9);
  CHECK(cudaDeviceSynchronize());
  return std::count(exported, exported + n, 5) == n ? 0 : 1;
}
