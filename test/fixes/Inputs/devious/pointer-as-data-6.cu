/// A wrapper uploads from the address of its pointer parameter.
/// Easy
/// Right: &values, ==> values,
#include <cuda_runtime.h>

#include "probe.h"

static void upload(double *device, const double *values, size_t n) {
  cudaMemcpy(device, &values, n * sizeof(double), cudaMemcpyHostToDevice);
}

int main() {
  double host[14], *device;
  fill(host, sizeof host);
  cudaMalloc(&device, sizeof host);
  upload(device, host, 14);
  return 0;
}
