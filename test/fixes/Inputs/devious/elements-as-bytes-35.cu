/// Without its sizeof the product is made in 32 bits, and wraps before it is divided.
/// Right: 0, sizeof(float) * micros * rate / 1000000) ==> 0, size_t(micros) * rate / 1000000)
#include <cuda.h>
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  unsigned micros = input(100000), rate = input(48000);
  float *audio;
  cudaMalloc(&audio, sizeof(float) * micros * rate / 1000000);
  cuMemsetD32((CUdeviceptr)audio, 0, sizeof(float) * micros * rate / 1000000);
  return 0;
}
