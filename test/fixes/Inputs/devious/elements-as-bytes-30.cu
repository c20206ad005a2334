/// The count converts to a number, but has an operator* of its own that stops at a limit.
/// Right: 0, batch) ==> 0, batch.items * sizeof(float))
#include <cuda_runtime.h>

#include "probe.h"

struct Batch {
  size_t items;

  operator size_t() const { return items; }
  Batch operator*(size_t growth) const { return {items * growth < 64 ? items * growth : 64}; }
};

int main() {
  size_t n = input(40);
  Batch batch = {n};
  float *scores;
  cudaMalloc(&scores, n * sizeof(float));
  cudaMemset(scores, 0, batch);
  return 0;
}
