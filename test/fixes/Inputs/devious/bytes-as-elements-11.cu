/// Bytes as the count of words.
/// Easy
/// Right: 9, slots * sizeof(unsigned)) ==> 9, slots)
#include <cuda.h>
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  size_t slots = input(19);
  unsigned *labels;
  cudaMalloc(&labels, slots * sizeof(unsigned));
  cuMemsetD32((CUdeviceptr)labels, 9, slots * sizeof(unsigned));
  return 0;
}
