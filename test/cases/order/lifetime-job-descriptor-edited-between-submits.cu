// A dispatcher keeps one pinned job descriptor and sends it ahead of every kernel.
#include <cuda_runtime.h>
#include <cstdlib>
#include <memory>

#define TRY(call) do { if ((call) != cudaSuccess) std::exit(2); } while (0)

// Stands for earlier work: keeps its stream occupied for some 35 ms.
__global__ void busy() {
  for (long long start = clock64(); clock64() - start < 60000000;) {}
}

struct Job { int slot; int value; };

__global__ void execute(const Job *job, int *results) { results[job->slot] = job->value; }

struct HostDeleter {
  void operator()(void *p) const { cudaFreeHost(p); }
};

class Dispatcher {
public:
  explicit Dispatcher(cudaStream_t stream) : stream_(stream) {
    Job *raw;
    TRY(cudaMallocHost(&raw, sizeof(Job)));
    job_.reset(raw);
    TRY(cudaMalloc(&deviceJob_, sizeof(Job)));
    TRY(cudaEventCreate(&sent_));
  }
  void submit(int slot, int value, int *results) {
#ifdef FIXED
    TRY(cudaEventSynchronize(sent_));
#endif
    *job_ = Job{slot, value}; // BUG(cuda-async-lifetime)
    TRY(cudaMemcpyAsync(deviceJob_, job_.get(), sizeof(Job), cudaMemcpyHostToDevice, stream_));
    TRY(cudaEventRecord(sent_, stream_));
    execute<<<1, 1, 0, stream_>>>(deviceJob_, results);
  }
private:
  cudaStream_t stream_;
  cudaEvent_t sent_;
  std::unique_ptr<Job, HostDeleter> job_;
  Job *deviceJob_;
};

int main() {
  setenv("CUDA_MODULE_LOADING", "EAGER", 1); // loading a kernel late would wait for the device
  cudaStream_t stream;
  int *results, got[4];
  TRY(cudaStreamCreate(&stream));
  TRY(cudaMalloc(&results, sizeof got));
  Dispatcher dispatcher(stream);
  TRY(cudaMemsetAsync(results, 0, sizeof got, stream));
  busy<<<1, 1, 0, stream>>>();
  for (int i = 0; i < 4; ++i) dispatcher.submit(i, 10 + i, results);
  TRY(cudaStreamSynchronize(stream));
  TRY(cudaMemcpy(got, results, sizeof got, cudaMemcpyDeviceToHost));
  for (int i = 0; i < 4; ++i)
    if (got[i] != 10 + i) return 1;
  return 0;
}
