// Correct: the wrappers take the source first, as bcopy does, and counts of floats,
// which they scale. exchange() picks the pointers and the direction together.
#include <cuda_runtime.h>
#include <utility>

void send(const float *host, float *device, size_t size) {
  size *= sizeof(float);
  cudaMemcpy(device, host, size, cudaMemcpyHostToDevice);
}

void exchange(size_t bytes, bool fetch, float *host, float *device) {
  float *src = host, *dst = device;
  if (fetch) std::swap(src, dst);
  cudaMemcpy(dst, src, bytes, fetch ? cudaMemcpyDeviceToHost : cudaMemcpyHostToDevice);
}

int main() {
  const size_t n = 300;
  float h[n] = {1, 2, 3};
  float *d;
  cudaMalloc(&d, sizeof h);
  send(h, d, n);
  exchange(sizeof h, true, h, d);
  h[0] += 1;
  exchange(sizeof h, false, h, d);
  cudaFree(d);
}
