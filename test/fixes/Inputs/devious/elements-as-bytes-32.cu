/// The variable's value goes to the call alone, but its deduced type is that of a cursor which must be signed.
/// Right: 0, length) ==> 0, length * sizeof(float))
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  int n = input(18);
  float *device;
  cudaMalloc(&device, n * sizeof(float));
  auto length = n;
  cudaMemset(device, 0, length);
  decltype(length) cursor = input(-1);
  note(cursor < 0);
  return 0;
}
