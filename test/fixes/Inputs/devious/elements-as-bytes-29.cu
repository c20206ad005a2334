/// The size is a compound assignment, so a factor after it also scales the running count.
/// Right: 0, used += n) ==> 0, (used += n) * sizeof(float))
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  size_t n = input(24), used = 0;
  float *pool;
  cudaMalloc(&pool, n * sizeof(float));
  cudaMemset(pool, 0, used += n);
  note(used);
  return 0;
}
