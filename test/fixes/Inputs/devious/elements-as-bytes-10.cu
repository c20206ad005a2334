/// The getter's other user is a file with no CUDA in it.
/// Right: 0, meshSize() ==> 0, meshSize() * sizeof(float)
#include <cuda_runtime.h>

#include "probe.h"
#include "elements-as-bytes-10.h"

int meshNodes;

int main() {
  meshNodes = input(18);
  float *heights;
  cudaMalloc(&heights, meshNodes * sizeof(float));
  cudaMemset(heights, 0, meshSize());
  listMesh();
  return 0;
}
