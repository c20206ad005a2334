// A pinned block's owner leaves the uploading function, moved into a list that is emptied after the wait.
#include <cuda_runtime.h>
#include <algorithm>
#include <cstdlib>
#include <memory>
#include <stdexcept>
#include <utility>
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

struct PinnedFree {
  void operator()(short *p) const { cudaFreeHost(p); }
};
using Pinned = std::unique_ptr<short[], PinnedFree>;

static Pinned allocatePinned(size_t count) {
  short *raw = nullptr;
  CUDA_CALL(cudaMallocHost(&raw, count * sizeof(short)));
  return Pinned(raw);
}

class Batch {
public:
  Batch() { CUDA_CALL(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking)); }
  cudaStream_t stream() const { return stream_; }
  void fill(short *device, size_t count, short value) {
    Pinned block = allocatePinned(count);
    std::fill_n(block.get(), count, value);
    CUDA_CALL(cudaMemcpyAsync(device, block.get(), count * sizeof(short), cudaMemcpyHostToDevice, stream_));
    inFlight_.push_back(std::move(block));
  }
  void finish() {
    CUDA_CALL(cudaStreamSynchronize(stream_));
    inFlight_.clear();
  }
private:
  cudaStream_t stream_;
  std::vector<Pinned> inFlight_;
};

int main() {
  setenv("CUDA_MODULE_LOADING", "EAGER", 1); // loading a kernel late would wait for the device
  short *device, got[300];
  Batch batch;
  CUDA_CALL(cudaMalloc(&device, sizeof got));
  busy<<<1, 1, 0, batch.stream()>>>();
  for (short part = 0; part < 3; ++part) batch.fill(device + part * 100, 100, part);
  batch.finish();
  CUDA_CALL(cudaMemcpy(got, device, sizeof got, cudaMemcpyDeviceToHost));
  for (int i = 0; i < 300; ++i)
    if (got[i] != i / 100) return 1;
  return 0;
}
