/// The arguments are exchanged at one use of a macro, whose body is right.
/// Right: SET(misses, n * sizeof(int), 0) ==> SET(misses, 0, n * sizeof(int))
#include <cuda_runtime.h>

#include "probe.h"

#define SET(memory, value, size) note(cudaMemset(memory, value, size))

int main() {
  size_t n = input(11);
  int *hits, *misses;
  cudaMalloc(&hits, n * sizeof(int));
  cudaMalloc(&misses, n * sizeof(int));
  SET(hits, 0, n * sizeof(int));
  SET(misses, n * sizeof(int), 0);
  return 0;
}
