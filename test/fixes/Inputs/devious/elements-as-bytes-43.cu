/// Each pass of a loop uploads one batch by its count.
/// Easy
/// Right: i * batch, batch, ==> i * batch, batch * sizeof(float),
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  size_t batch = input(16);
  float *samples = new float[3 * batch];
  fill(samples, 3 * batch * sizeof(float));
  float *stage;
  cudaMalloc(&stage, batch * sizeof(float));
  for (size_t i = 0; i < 3; ++i)
    cudaMemcpy(stage, samples + i * batch, batch, cudaMemcpyHostToDevice);
  delete[] samples;
  return 0;
}
