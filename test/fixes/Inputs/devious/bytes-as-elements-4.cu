/// Of the two sizeofs, which agree in the default build, only the one that names the element may stay.
/// Build: DOUBLE_STATE
/// Right: n * sizeof(float); ==> n;
#include <cuda_runtime.h>

#include "probe.h"

#ifdef DOUBLE_STATE
typedef double state_t;
#else
typedef float state_t;
#endif

int main() {
  size_t n = input(12);
  state_t *state;
  cudaMalloc(&state, n * sizeof(state_t));
  size_t live = n * sizeof(float);
  cudaMemset(state, 0, live * sizeof(state_t));
  return 0;
}
