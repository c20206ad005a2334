/// The first upload seeds a loop that doubles the pattern, in bytes, until the buffer is full.
/// Right: filled = period; ==> filled = period * sizeof(float);
#include <cuda_runtime.h>
#include <stdlib.h>

#include "probe.h"

int main() {
  size_t period = input(6), repeats = input(8);
  float *pattern = (float *)malloc(period * sizeof(float));
  fill(pattern, period * sizeof(float));
  float *tiled;
  size_t total = repeats * period * sizeof(float);
  cudaMalloc(&tiled, total);

  size_t filled = period;
  cudaMemcpy(tiled, pattern, filled, cudaMemcpyHostToDevice);
  while (filled < total) {
    size_t step = filled < total - filled ? filled : total - filled;
    cudaMemcpy((char *)tiled + filled, tiled, step, cudaMemcpyDeviceToDevice);
    filled += step;
  }
  return 0;
}
