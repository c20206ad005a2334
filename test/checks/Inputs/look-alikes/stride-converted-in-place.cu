// Correct: cols and stride are element counts until toBytes() scales them through
// references. The copy comes after; stride then goes back to elements.
#include <cuda_runtime.h>
#include <cstdio>

static void toBytes(size_t &a, size_t &b) {
  a *= sizeof(float);
  b *= sizeof(float);
}

int main() {
  size_t cols, rows, stride, pitch;
  cols = 100;
  rows = 30;
  stride = 128;
  float *h = new float[stride * rows]();
  for (size_t x = 0; x < cols; ++x) h[x] = x;

  toBytes(cols, stride);
  float *d;
  cudaMallocPitch(&d, &pitch, cols, rows);
  cudaMemcpy2D(d, pitch, h, stride, cols, rows, cudaMemcpyHostToDevice);
  cudaMemcpy2D(h, stride, d, pitch, cols, rows, cudaMemcpyDeviceToHost);

  stride = 128;
  printf("%f\n", h[(rows - 1) * stride]);
  cudaFree(d);
  delete[] h;
}
