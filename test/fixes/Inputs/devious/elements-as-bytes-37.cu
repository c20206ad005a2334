/// The size is returned as the bytes consumed, and the caller goes on reading the file from there.
/// Right: consumed = n; ==> consumed = n * sizeof(float);
#include <cuda_runtime.h>

#include "probe.h"

// Returns how many bytes of the file the layer took.
static size_t loadLayer(const unsigned char *file, size_t n) {
  float *weights;
  cudaMalloc(&weights, n * sizeof(float));
  const size_t consumed = n;
  cudaMemcpy(weights, file, consumed, cudaMemcpyHostToDevice);
  return consumed;
}

int main() {
  unsigned char file[512];
  fill(file, sizeof file);
  const unsigned char *cursor = file;
  for (int layer = 0; layer < 3; ++layer)
    cursor += loadLayer(cursor, input(12 + 8 * layer));
  note(cursor - file);
  return 0;
}
