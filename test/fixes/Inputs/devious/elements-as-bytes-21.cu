/// The width of a 2D upload, beside a host pitch that is right.
/// Easy
/// Right: , w, h, cuda ==> , w * sizeof(float2), h, cuda
#include <cuda_runtime.h>
#include <stdlib.h>

#include "probe.h"

int main() {
  size_t w = input(9), h = input(4), pitch;
  float2 *flow, *host = (float2 *)malloc(w * h * sizeof(float2));
  fill(host, w * h * sizeof(float2));
  cudaMallocPitch(&flow, &pitch, w * sizeof(float2), h);
  cudaMemcpy2D(flow, pitch, host, w * sizeof(float2), w, h, cudaMemcpyHostToDevice);
  return 0;
}
