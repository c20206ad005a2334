// RUN: %expect
// A message names what is written there, and no spelling decides a finding.
#include <cstdint>
#include <memory>
#include <vector>

struct Unrelated {};
void otherTypesOfThoseSizes(float *d, size_t n) {
  std::vector<std::unique_ptr<Unrelated>> v(n);
  std::vector<float> f(n);
  cudaMemcpy(f.data(), d, n * sizeof(float), cudaMemcpyDeviceToHost);
}

void read(void *d, size_t rows) {
  float *scratch;
  cudaMalloc(&scratch, rows * sizeof(float) + sizeof(double));
  auto *got = (int32_t *)malloc(rows * sizeof(int32_t));
  cudaMemcpy(got, d, rows * sizeof(int64_t), cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'cudaMemcpy' goes on for 'rows * sizeof(int64_t)' bytes, but 'got' has 'rows * sizeof(int32_t)'
}

typedef double real;
void moved(real *h, int n, int skip) {
  real *d;
  cudaMalloc(&d, n * sizeof(real));
  cudaMemcpy(d + skip * sizeof(real), h, sizeof(real), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} is in bytes but moves a 'real *'
}

struct longitude { float x, y, z; };
void up(longitude *h, int n) {
  longitude *d;
  cudaMalloc(&d, n * sizeof(longitude));
  cudaMemcpy(d, &h, n * sizeof(longitude), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: '&h' is the address of a pointer
}
