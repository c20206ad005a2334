/// The helper takes bytes; its other caller reaches it through a table of function pointers.
/// Right: erase(scores, n) ==> erase(scores, n * sizeof(float))
#include <cuda_runtime.h>

#include "probe.h"

static void erase(void *memory, size_t size) { cudaMemset(memory, 0, size); }
static void poison(void *memory, size_t size) { cudaMemset(memory, 0xff, size); }
static void (*const actions[])(void *, size_t) = {poison, erase};

int main() {
  size_t n = input(12);
  float *scores;
  char *text;
  cudaMalloc(&scores, n * sizeof(float));
  cudaMalloc(&text, 64);
  erase(scores, n);
  actions[input(1)](text, 10);
  return 0;
}
