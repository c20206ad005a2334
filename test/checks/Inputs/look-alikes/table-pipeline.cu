// Correct: stage 0 is pageable, 1 pinned, 2 and 3 device. kinds[i] is the
// direction from stage i to stage i + 1.
#include <cuda_runtime.h>
#include <cstdlib>

int main() {
  const size_t n = 1024, bytes = n * sizeof(float);
  float **stage = (float **)malloc(4 * sizeof(float *));
  stage[0] = (float *)calloc(n, sizeof(float));
  cudaMallocHost(&stage[1], bytes);
  for (int i = 2; i < 4; ++i) cudaMalloc(&stage[i], bytes);
  const cudaMemcpyKind kinds[] = {cudaMemcpyHostToHost, cudaMemcpyHostToDevice,
                                  cudaMemcpyDeviceToDevice};
  for (int i = 0; i < 3; ++i) cudaMemcpy(stage[i + 1], stage[i], bytes, kinds[i]);

  for (int i = 0; i < 2; ++i)
    cudaMemcpy(stage[i], stage[i + 2], bytes, cudaMemcpyDeviceToHost);

  const bool same = stage[0][5] == stage[1][5];
  free(stage[0]);
  cudaFreeHost(stage[1]);
  for (int i = 2; i < 4; ++i) cudaFree(stage[i]);
  free(stage);
  return !same;
}
