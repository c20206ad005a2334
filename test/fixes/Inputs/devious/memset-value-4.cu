/// One macro gives both the pointer and the size, so the text before the last comma is not the value alone.
/// Right: cudaMemset(SPAN(device, n), 0) ==> cudaMemset(device, 0, n * sizeof *device)
#include <cuda_runtime.h>

#include "probe.h"

#define SPAN(pointer, count) pointer, (count) * sizeof *pointer

int main() {
  size_t n = input(13);
  float *device, *host = new float[n];
  fill(SPAN(host, n));
  cudaMalloc(&device, n * sizeof(float));
  cudaMemset(SPAN(device, n), 0);
  show(SPAN(host, n));
  return 0;
}
