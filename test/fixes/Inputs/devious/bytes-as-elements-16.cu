/// The offset is a header in bytes plus the floats' bytes, and the header is no whole number of floats.
/// Right: cudaMemcpy(frame + end, ==> cudaMemcpy((char *)frame + end,
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  size_t n = input(20), nameBytes = input(7);
  const char tag[4] = {'E', 'N', 'D', '!'};
  // A frame holds the samples, then the name, then the tag, with no padding.
  float *frame;
  size_t end = n * sizeof(float) + nameBytes;
  cudaMalloc(&frame, end + sizeof tag);
  cudaMemcpy(frame + n, "channel", nameBytes, cudaMemcpyHostToDevice);
  cudaMemcpy(frame + end, tag, sizeof tag, cudaMemcpyHostToDevice);
  return 0;
}
