/// The count is a macro without parentheses, and a sum only in the other build.
/// Build: GHOSTS
/// Right: 0, CELLS) ==> 0, (CELLS) * sizeof(double))
#include <cuda_runtime.h>

#include "probe.h"

#ifdef GHOSTS
#define CELLS inner + 2
#else
#define CELLS inner
#endif

int main() {
  int inner = input(21);
  double *heat;
  cudaMalloc(&heat, (CELLS) * sizeof(double));
  cudaMemset(heat, 0, CELLS);
  return 0;
}
