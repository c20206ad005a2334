/// A download that claims to stay on the device.
/// Easy
/// Right: cudaMemcpyDeviceToDevice ==> cudaMemcpyDeviceToHost
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  int totals[12], *device;
  cudaMalloc(&device, sizeof totals);
  cudaMemcpy(totals, device, sizeof totals, cudaMemcpyDeviceToDevice);
  show(totals, sizeof totals);
  return 0;
}
