// Correct: len = 4096 is first a number of doubles, and later, assigned again, the
// bytes of one page holding 512 filter taps.
#include <cuda_runtime.h>
#include <cstdlib>

static size_t len;

int main() {
  double *signal, *d_signal, *taps, *d_taps;

  len = 4096;
  signal = (double *)calloc(len, sizeof(double));
  cudaMalloc(&d_signal, len * sizeof(double));
  cudaMemcpy(d_signal, signal, len * sizeof(double), cudaMemcpyHostToDevice);

  len = 512;
  taps = new double[len];
  for (size_t i = 0; i < len; ++i) taps[i] = 1.0 / len;

  len = 4096;
  cudaMalloc(&d_taps, len);
  cudaMemcpy(d_taps, taps, len, cudaMemcpyHostToDevice);

  cudaFree(d_signal);
  cudaFree(d_taps);
  free(signal);
  delete[] taps;
}
