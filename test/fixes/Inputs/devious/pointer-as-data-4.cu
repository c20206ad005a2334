/// The & is in a macro that is right for a counter, which the cast would accept as an address.
/// Right: FETCH(bins, deviceBins, ==> FETCH(*bins, deviceBins,
#include <cuda_runtime.h>

#include "probe.h"

#define FETCH(variable, from, bytes)   \
  cudaMemcpy((void *)&variable, from, \
             bytes, cudaMemcpyDeviceToHost)

int main() {
  size_t n = input(16), total, *deviceTotal;
  float *bins = new float[n], *deviceBins;
  cudaMalloc(&deviceBins, n * sizeof(float));
  cudaMalloc(&deviceTotal, sizeof total);
  FETCH(total, deviceTotal, sizeof total);
  FETCH(bins, deviceBins, n * sizeof(float));
  show(&total, sizeof total);
  show(bins, n * sizeof(float));
  return 0;
}
