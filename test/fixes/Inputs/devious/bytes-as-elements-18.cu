/// An odd number of 16-bit keys ends in half a word, which a plain division leaves unset.
/// Right: 0x7FFF7FFF, bytes); ==> 0x7FFF7FFF, (bytes + 3) / 4);
#include <cuda.h>
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  size_t n = input(21), bytes = n * sizeof(short);
  short *keys;
  // Padded to whole words, so that one call can mark every key as empty.
  cudaMalloc(&keys, (bytes + 3) / 4 * 4);
  cuMemsetD32((CUdeviceptr)keys, 0x7FFF7FFF, bytes);
  return 0;
}
