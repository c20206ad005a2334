// RUN: %cuda-tidy --config='{}' %s -- | count 0
// RUN: %expect 'cuda-*' '{CheckOptions: {cuda-missing-sync.Strict: true, cuda-async-lifetime.Strict: true}}'
#include <vector>

__global__ void add(float *sums) { sums[threadIdx.x] += 1; }
constexpr cudaMemcpyKind Up = cudaMemcpyHostToDevice, Down = cudaMemcpyDeviceToHost;

int onTheStack(const int *d, cudaStream_t s) {
  int count;
  cudaMemcpyAsync(&count, d, sizeof count, Down, s);
  return count;
  // CHECK: :[[@LINE-1]]:10: warning: 'count' is read before anything waits for the copy into it; it works only because today's drivers copy pageable memory before they return [cuda-missing-sync]
}

int theCallers(int *h, const int *d, cudaStream_t s) {
  cudaMemcpyAsync(h, d, sizeof(int), Down, s);
  return *h;
  // CHECK: :[[@LINE-1]]:10: warning: 'h' is read {{.*}}; it works only if the memory is pageable
}

std::vector<float> returned(const float *d, int n, cudaStream_t s) {
  std::vector<float> values(n);
  cudaMemcpyAsync(values.data(), d, n * sizeof(float), Down, s);
  // CHECK: :[[@LINE-1]]:3: warning: 'values' is handed on before anything waits
  return values;
}

void fromLocal(float *d, float scale, cudaStream_t s) {
  cudaMemcpyAsync(d, &scale, sizeof scale, Up, s);
  // CHECK: :[[@LINE-1]]:3: warning: 'scale' goes out of scope while a copy from it may still be queued; it works only because today's drivers {{.*}} [cuda-async-lifetime]
}

void small(float *d, float scale, cudaStream_t s) {
  cudaMemcpy(d, &scale, sizeof scale, Up);
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}}; it works only because today's drivers finish a small pageable upload at once [cuda-missing-sync]
  add<<<1, 1, 0, s>>>(d);
}

void beforeItsTime(size_t bytes, cudaStream_t home, cudaStream_t side) {
  float *d;
  cudaMallocAsync(&d, bytes, home);
  cudaMemsetAsync(d, 0, bytes, side);
  // CHECK: :[[@LINE-1]]:3: warning: 'd' is used on 'side' before 'home' may have allocated it
}
