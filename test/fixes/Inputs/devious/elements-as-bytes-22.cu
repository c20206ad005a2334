/// A download of a count of doubles.
/// Easy
/// Right: device, samples, ==> device, samples * sizeof(double),
#include <cuda_runtime.h>
#include <stdlib.h>

#include "probe.h"

int main() {
  int samples = input(23);
  double *device, *host = (double *)calloc(samples, sizeof(double));
  cudaMalloc(&device, samples * sizeof(double));
  cudaMemcpyAsync(host, device, samples, cudaMemcpyDeviceToHost, 0);
  show(host, samples * sizeof(double));
  return 0;
}
