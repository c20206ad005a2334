// Correct: with --int8 the payload is n bytes and comes from the quantised copy;
// otherwise it is n floats. The size and the source follow the same option.
#include <cuda_runtime.h>
#include <cstring>
#include <vector>

static size_t payload(size_t n, int bits) {
  switch (bits) {
    case 8: return n;
    case 32: return n * sizeof(float);
    default: return 0;
  }
}

int main(int argc, char **argv) {
  const size_t n = 2048;
  const bool quantise = argc > 1 && !strcmp(argv[1], "--int8");
  const int bits = quantise ? 8 : 32;
  std::vector<float> weights(n, 0.5f);
  std::vector<signed char> q(n, 64);
  float *d_weights;
  cudaMalloc(&d_weights, n * sizeof(float));

  const void *src = weights.data();
  if (bits < 32) src = q.data();
  cudaMemcpy(d_weights, src, payload(n, bits), cudaMemcpyHostToDevice);

  size_t back = n;
  if (!quantise) back *= sizeof(float);
  void *dst = quantise ? (void *)q.data() : (void *)weights.data();
  cudaMemcpy(dst, d_weights, back, cudaMemcpyDeviceToHost);
  cudaFree(d_weights);
}
