/// A sizeof in the caller's argument makes it a size_t, which selects another overload.
/// Right: wipe(weights, n) ==> wipe(weights, int(n * sizeof(float)))
#include <cuda_runtime.h>

#include "probe.h"

static void wipe(void *memory, int bytes) { cudaMemset(memory, 0, bytes); }
static void wipe(void *memory, size_t pages) { cudaMemset(memory, 0, pages * 4096); }

int main() {
  int n = input(30), letters = input(11);
  float *weights;
  char *text, *arena;
  cudaMalloc(&weights, n * sizeof(float));
  cudaMalloc(&text, letters);
  cudaMalloc(&arena, 2 * 4096);
  wipe(weights, n);
  wipe(text, letters);
  wipe(arena, size_t(2));
  return 0;
}
