/// In another build the argument goes on after the text that the parser saw.
/// Build: GHOST_CELLS
/// Right: 0, cells ==> 0, (cells
/// Right:   ); // all ==>   ) * sizeof(double)); // all
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  int cells = input(20);
  double *field;
#ifdef GHOST_CELLS
  cudaMalloc(&field, (cells + 2) * sizeof(double));
#else
  cudaMalloc(&field, cells * sizeof(double));
#endif
  cudaMemset(field, 0, cells
#ifdef GHOST_CELLS
                           + 2
#endif
  ); // all of it
  return 0;
}
