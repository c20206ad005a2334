/// The kind is right and the pointer is not: a copy within the host would hide that the result is never fetched.
/// Right: h_out, h_in ==> h_out, d_data
#include <cuda_runtime.h>

#include "probe.h"

static __global__ void twice(int *data) { data[threadIdx.x] *= 2; }

int main() {
  int h_in[8], h_out[8], *d_data;
  fill(h_in, sizeof h_in);
  cudaMalloc(&d_data, sizeof h_in);
  cudaMemcpy(d_data, h_in, sizeof h_in, cudaMemcpyHostToDevice);
  twice<<<1, 8>>>(d_data);
  cudaMemcpy(h_out, h_in, sizeof h_in, cudaMemcpyDeviceToHost);
  show(h_out, sizeof h_out);
  return 0;
}
