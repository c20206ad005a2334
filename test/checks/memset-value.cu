// RUN: %expect
#include <climits>
#include <cuda.h>

void values(float *f, int *i, size_t n, float level) {
  cudaMemset(f, 1.5f, n * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: '1.5f' is a floating-point number, but 'cudaMemset' converts it to an integer and repeats its low byte [cuda-memset-value]
  cuMemsetD32(CUdeviceptr(f), level, n);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'level' is a floating-point number, but 'cuMemsetD32' converts it to an integer [
  cudaMemset(i, INT_MAX, n * sizeof(int));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the value is 2147483647, but 'cudaMemset' repeats only its low byte, 255
  cudaMemset2D(i, 512, 256, 64, 2);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the value is 256, {{.*}} low byte, 0
}

void count(int *starts, float *items, int n) {
  cudaMemset(items, 0, n * sizeof(float));
  cudaMemset(starts, n, 4 * sizeof(int));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'cudaMemset' puts 'n' in each byte, not in each 'int'
  // CHECK: note: it is a count here
}

void oneNumber(int *counter, int start, unsigned char byte) {
  cudaMemset(counter, start, sizeof(int));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'cudaMemset' puts 'start' in each byte, not in each 'int'
  cudaMemset(counter, byte, sizeof(int));
}

void exchanged(float *f, size_t n, int bytes) {
  cudaMemset(f, n * sizeof(float), 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the value and the size of 'cudaMemset' are exchanged, so it sets 0 bytes
  // FIXED: cudaMemset(f, 0, n * sizeof(float));
  cudaMemset(f, bytes, 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} exchanged
  // FIXED: cudaMemset(f, bytes, 0);
}

static void set(char *p, int value, size_t n) { cudaMemset(p, value, n); }
void lookAlikes(float *f, int *i, char *c, size_t n, int byte) {
  const float none = 0;
  cudaMemset(f, 0.0f, n * sizeof(float));
  cudaMemset(f, none, n * sizeof(float));
  cudaMemset(i, -1, n * sizeof(int));
  cudaMemset(i, 0xFFFFFFFF, n * sizeof(int));
  cudaMemset(i, 0x7f7f7f7f, n * sizeof(int));
  cudaMemset(i, 1, n * sizeof(int));
  cudaMemset(i, byte, n * sizeof(int));
  cuMemsetD32(CUdeviceptr(i), 1000000, n);
  set(c, 1, 0);
}
