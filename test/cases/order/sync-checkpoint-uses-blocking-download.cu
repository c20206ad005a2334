// A simulation advances on a high-priority stream and saves a checkpoint with a plain copy.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <vector>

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

__global__ void drift(double *position, double dt) { position[threadIdx.x] += dt; }

class Stream {
public:
  Stream() {
    int least, greatest;
    CHECK(cudaDeviceGetStreamPriorityRange(&least, &greatest));
    CHECK(cudaStreamCreateWithPriority(&raw_, cudaStreamNonBlocking, greatest));
  }
  Stream(const Stream &) = delete;
  ~Stream() { cudaStreamDestroy(raw_); }
  cudaStream_t get() const { return raw_; }
  void wait() const { CHECK(cudaStreamSynchronize(raw_)); }
private:
  cudaStream_t raw_;
};

class Simulation {
public:
  explicit Simulation(int bodies) : bodies_(bodies) {
    CHECK(cudaMalloc(&position_, bodies * sizeof(double)));
    CHECK(cudaMemsetAsync(position_, 0, bodies * sizeof(double), stream_.get()));
    stream_.wait();
  }
  ~Simulation() { cudaFree(position_); }
  void run(int steps) {
    busy<<<1, 1, 0, stream_.get()>>>();
    for (int i = 0; i < steps; ++i) drift<<<1, bodies_, 0, stream_.get()>>>(position_, 0.5);
  }
  std::vector<double> checkpoint() const {
    std::vector<double> saved(bodies_);
#ifdef FIXED
    stream_.wait();
#endif
    CHECK(cudaMemcpy(saved.data(), position_, bodies_ * sizeof(double), cudaMemcpyDeviceToHost)); // BUG(cuda-missing-sync)
    return saved;
  }
private:
  Stream stream_;
  int bodies_;
  double *position_ = nullptr;
};

int main() {
  setenv("CUDA_MODULE_LOADING", "EAGER", 1); // loading a kernel late would wait for the device
  Simulation simulation(96);
  simulation.run(6);
  for (double x : simulation.checkpoint())
    if (x != 3.0) return 1;
  return 0;
}
