/// The pointer at the call steps by rows, while the count is of single floats.
/// Right: 0, total ==> 0, total * sizeof(float)
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  int total = input(8) * 3;
  float(*points)[3];
  cudaMalloc(&points, total * sizeof(float));
  cudaMemset(points, 0, total);
  return 0;
}
