/// The variable's other use is the argument of a logging macro that drops it in this build.
/// Build: VERBOSE
/// Right: host, amount, ==> host, amount * sizeof(float),
#include <cuda_runtime.h>
#include <stdlib.h>

#include "probe.h"

#ifdef VERBOSE
#define TRACE(value) note(value)
#else
#define TRACE(value) ((void)0)
#endif

int main() {
  int rows = input(5), columns = input(6);
  float *host = (float *)malloc(rows * columns * sizeof(float)), *device;
  fill(host, rows * columns * sizeof(float));
  cudaMalloc(&device, rows * columns * sizeof(float));
  size_t amount = rows * columns;
  TRACE(amount);
  cudaMemcpy(device, host, amount, cudaMemcpyHostToDevice);
  return 0;
}
