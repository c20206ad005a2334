// RUN: %expect
#include <vector>

void constants(char *d) {
  int side = 50000;
  cudaMemset(d, 0, side * side * sizeof(char));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: a size for 'cudaMemset' is computed in 'int', of 32 bits, and is 2500000000 [cuda-size-overflow]
  cudaMemset(d + side * 60000, 0, 1);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} is 3000000000
}

void gibibytes(char *d, unsigned count) {
  cudaMemset(d, 0, count << 30);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} computed in 'unsigned int', of 32 bits, and does not fit even for small counts
}

static void clear(void *d, int bytes) { cudaMemset(d, 0, bytes); }
void narrowed(float *d, int n) {
  clear(d, 600000000 * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} narrowed to 'int', of 32 bits, and is 2400000000
  short bytes = n * sizeof(float);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} narrowed to 'short', of 16 bits, and is a number of bytes
  cudaMemset(d, 0, bytes);
}

void lookAlikes(float *d, char *c, int w, int h, int mebibytes, int gibibytes, const std::vector<float> &v) {
  int side = 50000;
  cudaMemset(d, 0, sizeof(float) * side * side);
  cudaMemset(d, 0, w * h * 3 * sizeof(float));
  cudaMemset(c, 0, mebibytes * 1024 * 1024);
  cudaMemset(c, 0, size_t(gibibytes) << 30);
  clear(d, v.size() * sizeof(float));
  if (gibibytes < 2)
    cudaMemset(c, 0, gibibytes << 30);
}

void shortPitch(const float *h, int rows) {
  float *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, 64 * sizeof(float), rows);
  short kept = pitch;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} 16 bits{{.*}} [cuda-size-overflow]
  cudaMemcpy2D(d, kept, h, 64 * sizeof(float), 64 * sizeof(float), rows, cudaMemcpyHostToDevice);
}
