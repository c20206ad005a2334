/// The & is right and the name is not: the host's array was meant, and the pointer is a cursor already at its end.
/// Right: (device, &tap, ==> (device, &taps,
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  float taps[16], *device;
  float *tap = taps;
  for (int i = 0; i < 16; ++i)
    *tap++ = 1.0f / (i + 1);
  cudaMalloc(&device, 16 * sizeof(float));
  cudaMemcpy(device, &tap, 16 * sizeof(float), cudaMemcpyHostToDevice);
  return 0;
}
