/// The macro uses its argument both as the size and as a tally of elements.
/// Right: cudaMemset(p, 0, count) ==> cudaMemset(p, 0, (count) * sizeof(*(p)))
#include <cuda_runtime.h>

#include "probe.h"

static long cleared;
#define CLEAR(p, count) (cleared += (count), cudaMemset(p, 0, count))

int main() {
  int n = input(25);
  float *forces;
  cudaMalloc(&forces, n * sizeof(float));
  CLEAR(forces, n);
  note(cleared);
  return 0;
}
