/// The typed pointer is moved by bytes in a macro that is right for its other, byte-wide, user.
/// Right: cudaMemset(SKIP(values, skipped), ==> cudaMemset(values + skipped,
#include <cuda_runtime.h>

#include "probe.h"

#define SKIP(base, count) ((base) + (count) * sizeof(float))

int main() {
  size_t n = input(40), skipped = input(3), kept = input(5);
  float *values;
  char *raw;
  cudaMalloc(&values, n * sizeof(float));
  cudaMalloc(&raw, n * sizeof(float));
  cudaMemset(SKIP(raw, skipped), 0, kept * sizeof(float));
  cudaMemset(SKIP(values, skipped), 0, kept * sizeof(float));
  return 0;
}
