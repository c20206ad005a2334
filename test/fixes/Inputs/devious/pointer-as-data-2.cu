/// The & is right in the template's other instance, whose argument converts to a pointer to something else.
/// Right: publish(gpu, values, 8) ==> publish(gpu, *values, 8)
#include <cuda_runtime.h>

#include "probe.h"

struct Tagged {
  float values[8];
  const char *tag;
  operator const void *() const { return tag; }
};

template <class Source> static void publish(float *gpu, const Source &source, int n) {
  cudaMemcpy(gpu, &source, n * sizeof(float), cudaMemcpyHostToDevice);
}

int main() {
  float *values = new float[8], *gpu, *second;
  fill(values, 8 * sizeof(float));
  cudaMalloc(&gpu, 8 * sizeof(float));
  cudaMalloc(&second, 8 * sizeof(float));
  publish(gpu, values, 8);
  Tagged tagged = {{1, 2, 3, 4, 5, 6, 7, 8}, "the eight weights of the second layer"};
  publish(second, tagged, 8);
  return 0;
}
