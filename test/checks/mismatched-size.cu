// RUN: %expect
#include <vector>

void sizes(int n) {
  std::vector<double> host(n);
  double *d;
  cudaMalloc(&d, n * sizeof(double));
  cudaMemset(d, 0, (n + 1) * sizeof(double));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'cudaMemset' goes on for {{.*}} bytes, but 'd' has {{.*}} [cuda-mismatched-size]
  // CHECK: note: 'd' is allocated here
  cudaMemcpy(d + 1, host.data(), n * sizeof(double), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'cudaMemcpy' goes on for
  cudaMemcpy(d, host.data(), n * sizeof(float), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this is the size of 'float', but the elements are 'double', of 8 bytes

  cudaMemcpy(d + 1, host.data(), (n - 1) * sizeof(double), cudaMemcpyHostToDevice);
  cudaMemcpy(d, host.data(), n * sizeof(long long), cudaMemcpyHostToDevice);
}

void pointerSize(int *d, int *host, int n) {
  cudaMemcpy(host, d, n * sizeof(d), cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this is the size of a pointer, but the elements are 'int', of 4 bytes
}

void rows(int w, int h) {
  float *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, w * sizeof(float), h);
  cudaMemset2D(d, pitch, 0, h * sizeof(float), w);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: width and height are exchanged: 'd' has 'w' columns and 'h' rows
  cudaMemset2D((char *)d + pitch, pitch, 0, w * sizeof(float), h);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'cudaMemset2D' goes on for 'h + 1' rows, but 'd' has 'h'

  cudaMemset2D(d, pitch, 0, pitch, h);
}

// Spared: nothing says that the other count is larger.
void unrelated(int capacity, int first, int n) {
  char *d;
  cudaMalloc(&d, capacity);
  cudaMemset(d + first, 0, n);
}

#include <typeinfo>
template <typename T> void byType(const void *host) {
  T *d;
  cudaMalloc(&d, sizeof(T));
  if (typeid(T) == typeid(double))
    cudaMemcpy(d, host, sizeof(double), cudaMemcpyHostToDevice);
}
template void byType<float>(const void *);

// Spared: only the low byte is used.
void wrapped(float *d) {
  const int tagged = 0x110;
  char header[16];
  cudaMemcpy(header, d, (unsigned char)tagged, cudaMemcpyDeviceToHost);
}

void stagedForItsTwin(const float *d, size_t count, size_t total) {
  float *kept = new float[count];
  cudaMemcpy(kept, d, total, cudaMemcpyDeviceToHost);
}
void stagedForAnother(const char *d, size_t bytes, size_t normBytes) {
  char *kept = new char[normBytes];
  cudaMemcpy(kept, d, bytes, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'cudaMemcpy' goes on for 'bytes' bytes, but 'kept' was made for it with
}

// Spared: the room is tested, or it is on the device, where a capacity is common.
void stagedWithRoom(const char *d, const char *h, size_t used, size_t room) {
  char *spare;
  cudaMalloc(&spare, room);
  cudaMemcpy(spare, h, used, cudaMemcpyHostToDevice);
  char *kept = new char[room];
  if (used <= room) cudaMemcpy(kept, d, used, cudaMemcpyDeviceToHost);
}
