#include <cuda_runtime.h>

struct Mover {
  cudaMemcpyKind kind = cudaMemcpyHostToDevice;
  void move(void *to, const void *from, size_t size) const { cudaMemcpy(to, from, size, kind); }
};

void seed(float *device);
