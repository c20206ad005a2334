/// The rest of the buffer is zeroed from where the upload ends, which wipes an upload that alone is made longer.
/// Right: used = n; ==> used = n * sizeof(float);
#include <cuda_runtime.h>
#include <stdlib.h>

#include "probe.h"

int main() {
  size_t n = input(45), padded = input(64);
  float *signal = (float *)malloc(n * sizeof(float));
  fill(signal, n * sizeof(float));
  float *window;
  size_t capacity = padded * sizeof(float);
  cudaMalloc(&window, capacity);

  size_t used = n;
  cudaMemcpy(window, signal, used, cudaMemcpyHostToDevice);
  cudaMemset((char *)window + used, 0, capacity - used);
  return 0;
}
