// RUN: %expect 'cuda-*' '{CheckOptions: {cuda-elements-as-bytes.Strict: true, cuda-mismatched-size.Strict: true, cuda-memset-value.Strict: true, cuda-size-overflow.Strict: true, cuda-overwritten-copy.Strict: true}}'
#include <vector>
#define UP cudaMemcpyHostToDevice

void neverScaled(float *d, const float *h, size_t rows, size_t cols, size_t rowBytes, size_t size) {
  cudaMemcpy(d, h, rows * cols, UP);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'rows * cols' counts elements of 4 bytes
  cudaMemset(d, 0, rows * rowBytes);
  cudaMemset(d, 0, rows * cols * 4);
  cudaMemset(d, 0, size);
}

void factor(float *d, size_t n, size_t slices) {
  float *h = new float[n];
  if (slices == 1) cudaMemcpy(h, d, slices * n * sizeof(float), cudaMemcpyDeviceToHost);
  cudaMemcpy(h, d, slices * n * sizeof(float), cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'cudaMemcpy' goes on for 'slices' times the bytes that 'h' has
}
static void backUp(const char *d, size_t bytes, size_t normBytes) {
  char *kept = new char[normBytes];
  cudaMemcpy(kept, d, bytes, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'cudaMemcpy' goes on for 'bytes' bytes, but 'kept' was made for it with
}
void hidesIt(const char *d) { backUp(d, 8, 8); }
void capacity(const char *d, size_t used, size_t room) {
  char *kept = new char[room];
  if (used <= room) cudaMemcpy(kept, d, used, cudaMemcpyDeviceToHost);
}
struct Image { char *data; size_t step, cols, rows; };
void height(Image a, Image b) {
  cudaMemset2D(a.data, a.step, 0, a.cols, a.rows);
  cudaMemset2D(b.data, b.step, 0, b.cols, a.rows);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'a.rows' belongs to another object
}

void numbers(int *d, size_t n, int value, unsigned char byte) {
  cudaMemset(d, 1, n * sizeof(int));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'cudaMemset' puts '1' in each byte, not in each 'int'
  cudaMemset(d, value, n * sizeof(int));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'cudaMemset' puts 'value' in each byte
  cudaMemset(d, 0x3f, n * sizeof(int));
  cudaMemset(d, byte, n * sizeof(int));
}

void widths(float *d, const std::vector<float> &v, int x, int y, int z, int every) {
  int bytes = v.size() * sizeof(float);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} is made from a count of 64 bits
  cudaMemset(d, 0, bytes);
  cudaMemset(d, 0, size_t(y) * z * sizeof(float));
  cudaMemset(d, 0, y * z * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} is computed in 64 bits elsewhere
  cudaMemset(d, 0, unsigned(x) * y * z * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} is widened only by the sizeof after it
  unsigned boxes = x * y * every;
  cudaMemset(d, 0, boxes * 9 * sizeof(float));
  cudaMemset(d, 0, x * y / every * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} is larger than the quotient
  int small = x * y * sizeof(float);
  cudaMemset(d, 0, small);
}

void restore(char *d, const char *data, const char *norm, size_t bytes, size_t normBytes) {
  cudaMemcpy(d, data, bytes, UP);
  cudaMemcpy(d, norm, normBytes, UP);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this copy to 'd' replaces the start of one that nothing has read
}

void oneSliceOfMany(float *d, int nx, int ny, int nz) {
  float *h = (float *)malloc(nx * ny * nz * sizeof(float));
  cudaMemcpy(d, h, nx * ny * sizeof(float), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} lacks the factor {{.*}}nz{{.*}} [cuda-mismatched-size]
}

void firstRowOfMany(float *d, int columns, int rows) {
  float *h = (float *)malloc(columns * rows * sizeof(float));
  cudaMemcpy(d, h, columns * sizeof(float), cudaMemcpyHostToDevice);
}
