/// An upload of doubles has its two pitches exchanged.
/// Easy
/// Right: (matrix, line, host, pitch, ==> (matrix, pitch, host, line,
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  size_t columns = input(9), rows = input(5), pitch;
  size_t line = columns * sizeof(double);
  double *matrix, *host = new double[columns * rows];
  fill(host, line * rows);
  cudaMallocPitch(&matrix, &pitch, line, rows);
  cudaMemcpy2D(matrix, line, host, pitch, line, rows, cudaMemcpyHostToDevice);
  delete[] host;
  return 0;
}
