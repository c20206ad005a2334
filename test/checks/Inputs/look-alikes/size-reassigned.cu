// Correct: size is first 1000 elements, then 4000 bytes, then 256 bytes for the
// first 64 floats. Each use matches the latest assignment.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>

int main() {
  int size, i;
  float *h, *d;
  float preview[64];

  size = 1000;
  h = (float *)malloc(size * sizeof(float));
  cudaMalloc(&d, size * sizeof(float));
  for (i = 0; i < size; i++) h[i] = i;

  size = 4000;
  cudaMemcpy(d, h, size, cudaMemcpyHostToDevice);

  size = 256;
  cudaMemcpy(preview, d, size, cudaMemcpyDeviceToHost);

  size = 64;
  for (i = 0; i < size; i++) printf("%f\n", preview[i]);
  cudaFree(d);
  free(h);
  return 0;
}
