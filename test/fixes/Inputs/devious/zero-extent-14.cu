/// A static local gives the memory one row on the first call, and twice as many on each later one.
/// Right: sizeof(float), 0); ==> sizeof(float), rows);
#include <cuda_runtime.h>

#include "probe.h"

static void grow(size_t w) {
  static size_t rows = 1;
  float *table;
  size_t pitch;
  cudaMallocPitch(&table, &pitch, w * sizeof(float), rows);
  cudaMemset2D(table, pitch, 0, w * sizeof(float), 0);
  rows *= 2;
}

int main() {
  for (int pass = input(3); pass; --pass)
    grow(input(9));
  return 0;
}
