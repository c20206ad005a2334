// RUN: %expect
// A wrapper that is right is not blamed for its callers.
#include <vector>

template <class T> struct Buffer {
  T *p;
  size_t count;
  explicit Buffer(size_t n) : count(n) { cudaMalloc(&p, n * sizeof(T)); }
  void download(T *h, size_t n) { cudaMemcpy(h, p, n * sizeof(T), cudaMemcpyDeviceToHost); }
  void downloadAll(T *h) { download(h, count); }
  void upload(const std::vector<T> &h) { cudaMemcpy(p, h.data(), h.size() * sizeof(T), cudaMemcpyHostToDevice); }
  void fromDevice(const T *d, size_t n) { cudaMemcpy(p, d, n * sizeof(T), cudaMemcpyDeviceToDevice); }
};

void eachCallIsAFinding() {
  Buffer<double> b(16);
  double h[8];
  b.download(h, 12);
  // CHECK-DAG: :[[@LINE-1]]:3: warning: 'cudaMemcpy' goes on for 96 bytes, but 'h' has 64 [cuda-mismatched-size]
  b.download(h, 16);
  // CHECK-DAG: :[[@LINE-1]]:3: warning: 'cudaMemcpy' goes on for 128 bytes, but 'h' has 64
  b.download(h, 9); // NOLINT(cuda-mismatched-size)
  b.downloadAll(h);
  // CHECK-DAG: :[[@LINE-1]]:3: warning: 'cudaMemcpy' goes on for 128 bytes, but 'h' has 64
}

void throughAReference() {
  Buffer<float> b(4);
  std::vector<float> values(5);
  b.upload(values);
  // CHECK-DAG: :[[@LINE-1]]:3: warning: 'cudaMemcpy' goes on for 20 bytes, but 'p' has 16
}

void wrongMemory() {
  Buffer<float> b(4);
  float h[4] = {};
  b.fromDevice(h, 4);
  // CHECK-DAG: :[[@LINE-1]]:3: warning: the kind says that the source is on the device, but it is host memory
}

// Each of these is wrong by itself.
static void oneTooMany(float *h, const float *d, int n) {
  cudaMemcpy(h, d, (n + 1) * sizeof(float), cudaMemcpyDeviceToHost);
  // CHECK-DAG: :[[@LINE-1]]:{{[0-9]+}}: warning: 'cudaMemcpy' goes on for 36 bytes, but 'h' has 32
}
static void backwards(float *h, const float *d) {
  cudaMemcpy(h, d, sizeof(float), cudaMemcpyHostToDevice);
  // CHECK-DAG: :[[@LINE-1]]:{{[0-9]+}}: warning: the kind says that the destination is on the device
}
static void ownMemory(const float *d, int n) {
  float few[4];
  cudaMemcpy(few, d, n * sizeof(float), cudaMemcpyDeviceToHost);
  // CHECK-DAG: :[[@LINE-1]]:{{[0-9]+}}: warning: 'cudaMemcpy' goes on for 32 bytes, but 'few' has 16
}

// This could be either, but one call shows that it works.
static void fetch(float *h, const float *d) { cudaMemcpy(h, d, sizeof(float), cudaMemcpyDeviceToHost); }
// It cannot know what its memory holds.
static void clear(void *d, size_t bytes) { cudaMemset(d, 0, bytes); }

void callers(int n) {
  float h[8], *d, *e;
  cudaMalloc(&d, 64 * sizeof(float));
  cudaMalloc(&e, n * sizeof(float));
  oneTooMany(h, d, 8);
  backwards(h, d);
  ownMemory(d, 8);
  fetch(h, d);
  fetch(d, h);
  // CHECK-DAG: :[[@LINE-1]]:3: warning: the kind says that the destination is on the host
  clear(e, n);
  // CHECK-DAG: :[[@LINE-1]]:12: warning: 'n' counts elements of 4 bytes
  clear(e, n);
  // CHECK-DAG: :[[@LINE-1]]:12: warning: 'n' counts elements of 4 bytes
}
