/// The sizeof measures an array parameter, which is a pointer; one element's size is no more right.
/// Right: sizeof(matrix) ==> 9 * sizeof(float)
#include <cuda_runtime.h>

#include "probe.h"

static void upload(float *device, const float matrix[9]) {
  cudaMemcpy(device, matrix, sizeof(matrix), cudaMemcpyHostToDevice);
}

int main() {
  float rotation[9], *device;
  fill(rotation, sizeof rotation);
  cudaMalloc(&device, sizeof rotation);
  upload(device, rotation);
  return 0;
}
