/// A macro of several lines pastes both names together, and is right for its two other uses.
/// Right: CLEAR(depth); ==> cudaMemset(depthData, 0, depthSize * sizeof(float)); note(1);
#include <cuda_runtime.h>

#include "probe.h"

#define CLEAR(plane)                         \
  do {                                       \
    cudaMemset(plane##Data, 0, plane##Size); \
    note(1);                                 \
  } while (0)

int main() {
  size_t depthSize = input(20), maskSize = input(12), sumSize = input(3) * sizeof(double);
  float *depthData;
  unsigned char *maskData;
  double *sumData;
  cudaMalloc(&depthData, depthSize * sizeof(float));
  cudaMalloc(&maskData, maskSize);
  cudaMalloc(&sumData, sumSize);
  CLEAR(depth);
  CLEAR(mask);
  CLEAR(sum);
  return 0;
}
