// Correct: only the first quarter of the table is hot: n / 4 floats, or n bytes.
// The advice, the prefetch and the snapshot all cover exactly that quarter.
#include <cuda_runtime.h>
#include <cstdio>
#include <vector>

__global__ void bump(float *t, size_t count) {
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) t[i] += 1;
}

int main() {
  const size_t n = 1 << 20;
  const size_t hotCount = n / 4, hotBytes = n;
  float *table;
  cudaMallocManaged(&table, n * sizeof(float));
  for (size_t i = 0; i < n; ++i) table[i] = i;
  cudaMemLocation gpu = {cudaMemLocationTypeDevice, 0};
  cudaMemAdvise(table, n * sizeof(float), cudaMemAdviseSetAccessedBy, gpu);
  cudaMemAdvise(table, hotBytes, cudaMemAdviseSetPreferredLocation, gpu);
  cudaMemPrefetchAsync(table, hotBytes, gpu, 0);
  bump<<<hotCount / 256, 256>>>(table, hotCount);

  std::vector<float> snapshot(hotCount);
  cudaMemcpy(snapshot.data(), table, hotBytes, cudaMemcpyDefault);
  printf("%f\n", snapshot.back());
  cudaFree(table);
}
