// RUN: %expect
// Where memory lives is a fact of one path, at one moment.
#include <cstdlib>

void pinnedLater(int n) {
  float *h = (float *)malloc(n * sizeof(float));
  cudaMemset(h, 0, n * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'h' is pageable host memory
  cudaHostRegister(h, n * sizeof(float), 0);
  cudaMemset(h, 0, n * sizeof(float));
  cudaHostUnregister(h);
  cudaMemset(h, 0, n * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'h' is pageable host memory
}

void pinnedElsewhere(int n, bool pin) {
  float *h = (float *)malloc(n * sizeof(float));
  if (pin) {
    cudaHostRegister(h, n * sizeof(float), 0);
    return;
  }
  cudaMemset(h, 0, n * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'h' is pageable host memory
}

void pinnedOnThatPath(int n, bool pin) {
  float *h = (float *)malloc(n * sizeof(float));
  if (pin)
    cudaHostRegister(h, n * sizeof(float), 0);
  if (pin)
    cudaMemset(h, 0, n * sizeof(float));
  else
    cudaMemset(h, 1, n * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'h' is pageable host memory
}

void pinnedInALoop(int n, int parts) {
  float *h = (float *)malloc(parts * n * sizeof(float));
  for (int i = 0; i < parts; ++i)
    cudaHostRegister(h + i * n, n * sizeof(float), 0);
  cudaMemset(h, 0, parts * n * sizeof(float));
}

// Either may be called first, whichever is defined first.
static float before[64], after[64];
void pinBefore() { cudaHostRegister(before, sizeof before, 0); }
void clearBoth() {
  cudaMemset(before, 0, sizeof before);
  cudaMemset(after, 0, sizeof after);
}
void pinAfter() { cudaHostRegister(after, sizeof after, 0); }

bool isOnDevice(const void *);
void asksFirst(float *d) {
  float h[4] = {};
  if (isOnDevice(h))
    cudaMemcpy(d, h, sizeof h, cudaMemcpyDeviceToDevice);
}

struct Doubler {
  size_t &bytes;
  ~Doubler() { bytes *= 2; }
};
void changedByADestructor(const float *d) {
  float h[4];
  size_t bytes = sizeof h;
  { Doubler later{bytes}; }
  cudaMemcpy(h, d, bytes, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'cudaMemcpy' goes on for 32 bytes, but 'h' has 16
}
