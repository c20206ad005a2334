// A stream-ordered buffer is handed to its consumer's stream, on which it is then freed.
#include <cuda_runtime.h>
#include <cstdlib>

#define TRY(call) do { if ((call) != cudaSuccess) std::exit(2); } while (0)

// Stands for earlier work: keeps its stream occupied for some 35 ms.
__global__ void busy() {
  for (long long start = clock64(); clock64() - start < 60000000;) {}
}

__global__ void paint(int *pixels, int colour) { pixels[threadIdx.x] = colour; }

class Scratch {
public:
  Scratch(size_t bytes, cudaStream_t stream) : owner_(stream) { TRY(cudaMallocAsync(&raw_, bytes, owner_)); }
  Scratch(const Scratch &) = delete;
  ~Scratch() { cudaFreeAsync(raw_, owner_); }
  int *ints() const { return static_cast<int *>(raw_); }
  void handTo(cudaStream_t stream, cudaEvent_t event) {
    TRY(cudaEventRecord(event, owner_));
    TRY(cudaStreamWaitEvent(stream, event, 0));
    owner_ = stream;
  }
private:
  void *raw_ = nullptr;
  cudaStream_t owner_;
};

int main() {
  setenv("CUDA_MODULE_LOADING", "EAGER", 1); // loading a kernel late would wait for the device
  const int n = 256, frames = 3;
  int *film;
  cudaStream_t work, io;
  cudaEvent_t event;
  TRY(cudaStreamCreateWithFlags(&work, cudaStreamNonBlocking));
  TRY(cudaStreamCreateWithFlags(&io, cudaStreamNonBlocking));
  TRY(cudaEventCreate(&event));
  TRY(cudaMallocHost(&film, frames * n * sizeof(int)));
  busy<<<1, 1, 0, io>>>();
  for (int f = 0; f < frames; ++f) {
    Scratch frame(n * sizeof(int), work);
    paint<<<1, n, 0, work>>>(frame.ints(), f + 1);
    frame.handTo(io, event);
    TRY(cudaMemcpyAsync(film + f * n, frame.ints(), n * sizeof(int), cudaMemcpyDeviceToHost, io));
  }
  TRY(cudaStreamSynchronize(io));
  for (int i = 0; i < frames * n; ++i)
    if (film[i] != i / n + 1) return 1;
  return 0;
}
