// RUN: %expect
#include <algorithm>
#include <cstring>

constexpr cudaMemcpyKind D2D = cudaMemcpyDeviceToDevice;

void constants() {
  float *d;
  cudaMalloc(&d, 1024 * sizeof(float));
  cudaMemcpy(d, d + 511, 512 * sizeof(float), D2D);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: source and destination of 'cudaMemcpy' overlap, which is undefined: it copies 2048 bytes, and they start 2044 apart [cuda-overlapping-copy]
  // CHECK: note: 'd' is allocated here
  cudaMemcpyAsync(d + 16, d + 8, 9 * sizeof(float), D2D, 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} 36 bytes, and they start 32 apart

  cudaMemcpy(d, d + 512, 512 * sizeof(float), D2D);
  cudaMemcpy(d + 512, d, 512 * sizeof(float), D2D);
  cudaMemcpy(d, d, 1024 * sizeof(float), D2D);
}

void shifts(float *p, int n, int w, int i) {
  cudaMemcpy(p, p + 1, (n - 1) * sizeof *p, D2D);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} overlap
  cudaMemcpy(p + i + 1, p + i, (n - i) * sizeof *p, D2D);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} overlap
  cudaMemcpy(p, p + w, (n - 1) * w * sizeof *p, D2D);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} overlap
  cudaMemcpy(p + n, p, (n + 1) * sizeof *p, D2D);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} overlap
}

void guarded(float *p, int n) {
  if (n > 1)
    cudaMemcpy(p, p + 1, (n - 1) * sizeof *p, D2D);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} overlap
}

void rows(int w, int h) {
  char *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, w, h);
  cudaMemcpy2D(d, pitch, d + pitch, pitch, w, h - 1, D2D);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} rows, and they start 1 apart
  cudaMemcpy2D(d + 1, pitch, d, pitch, w - 1, h, D2D);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} bytes, and they start 1 apart
}

static void copy(float *to, const float *from, int n) {
  cudaMemcpy(to, from, n * sizeof(float), D2D);
}
void throughWrapper(float *p, float *q) {
  copy(q, p, 100);
  copy(p, p + 10, 100);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} overlap
}

// The rest only looks alike.

void halves(float *p, int n) {
  cudaMemcpy(p + n, p, n * sizeof *p, D2D);
  cudaMemcpy(p, p + n / 2, n / 2 * sizeof *p, D2D);
  cudaMemcpy(p, p + (n - n / 2), n / 2 * sizeof *p, D2D);
  for (int done = 1; done < n; done *= 2)
    cudaMemcpy(p + done, p, std::min(done, n - done) * sizeof *p, D2D);
}

void halo(float *p, int w, int h, int g) {
  cudaMemcpy(p, p + h * w, w * sizeof *p, D2D);
  cudaMemcpy(p + (h + 1) * w, p + w, w * sizeof *p, D2D);
  cudaMemcpy(p, p + h * w, g * w * sizeof *p, D2D);
  cudaMemcpy(p + (h + g) * w, p + g * w, g * w * sizeof *p, D2D);
}

void interleaved(char *p, size_t pitch, int w, int h) {
  cudaMemcpy2D(p, 2 * pitch, p + pitch, 2 * pitch, w, h, D2D);
  cudaMemcpy2D(p, pitch, p + w, pitch, w, h, D2D);
  cudaMemcpy2D(p, 64, p + 32, 64, 32, 100, D2D);
  cudaMemcpy2D(p, 64, p + 96, 64, 32, 100, D2D);
  cudaMemcpy2D(p, pitch, p + h * pitch, pitch, w, h, D2D);
}

void differentBuffers(float *p, float *q, float **table, int n) {
  cudaMemcpy(p, q + 1, (n - 1) * sizeof *p, D2D);
  for (int i = 0; i < n; ++i) {
    cudaMemcpy(table[i], table[i + 1] + 1, 64 * sizeof *p, D2D);
    cudaMemcpy(p, q + 1, 64 * sizeof *p, D2D);
    std::swap(p, q);
  }
}

void allocatedInLoop(int n, int a, int b) {
  float *table[64];
  for (int i = 0; i < n; ++i)
    cudaMalloc(&table[i], 100 * sizeof(float));
  cudaMemcpy(table[a], table[b] + 1, 99 * sizeof(float), D2D);
}

void unknownOffsets(float *p, int n, int a, int b) {
  cudaMemcpy(p + a, p + b, n * sizeof *p, D2D);
  cudaMemcpy(p, p + a, (n - a) * sizeof *p, D2D);
  cudaMemcpy(p, p + 1024, n * sizeof *p, D2D);
  cudaMemcpy(p + 1024, p, (n - 1024) * sizeof *p, D2D);
}

void smallCounts(float *p, int n) {
  cudaMemcpy(p, p + 1, n % 2 * sizeof *p, D2D);
  cudaMemcpy(p, p + 1, std::min(n, 1) * sizeof *p, D2D);
  if (n <= 2)
    cudaMemcpy(p, p + 1, (n - 1) * sizeof *p, D2D);
  if (n == 2)
    cudaMemcpy(p, p + 1, (n - 1) * sizeof *p, D2D);
}

void overlapAllowed(float *d, float *host) {
  cudaMemcpy(host, d, 100 * sizeof(float), cudaMemcpyDeviceToHost);
  memmove(host, host + 1, 99 * sizeof(float));
  std::copy(host + 1, host + 100, host);
}
