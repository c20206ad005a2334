/// The kind is a default template argument, on which a right copy through a derived class relies.
/// Right: Mover<>().move ==> Mover<cudaMemcpyDeviceToHost>().move
#include <cuda_runtime.h>

#include "probe.h"

template <cudaMemcpyKind Kind = cudaMemcpyDeviceToDevice> struct Mover {
  void move(void *to, const void *from, size_t bytes) const { cudaMemcpy(to, from, bytes, Kind); }
};

struct Snapshot : Mover<> {
  float *copy;

  virtual void take(const float *from, size_t bytes) {
    cudaMalloc(&copy, bytes);
    move(copy, from, bytes);
  }
};

int main() {
  float host[10], *device;
  cudaMalloc(&device, sizeof host);
  Mover<>().move(host, device, sizeof host);
  show(host, sizeof host);
  auto action = &Snapshot::take;
  (Snapshot().*action)(device, sizeof host);
  return 0;
}
