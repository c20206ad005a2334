/// An asynchronous upload by a class that keeps its count in a field.
/// Easy
/// Right: host, count, cuda ==> host, count * sizeof(double), cuda
#include <cuda_runtime.h>

#include "probe.h"

struct Signal {
  double *device;
  size_t count;

  explicit Signal(size_t n) : count(n) { cudaMalloc(&device, count * sizeof(double)); }
  void upload(const double *host) { cudaMemcpyAsync(device, host, count, cudaMemcpyHostToDevice, 0); }
};

int main() {
  size_t n = input(21);
  double *samples = new double[n];
  fill(samples, n * sizeof(double));
  Signal signal(n);
  signal.upload(samples);
  return 0;
}
