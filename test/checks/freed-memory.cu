// RUN: %expect
#include <cstdlib>
#include <utility>
__global__ void use(float *p) { p[threadIdx.x] = 0; }

void afterwards(float *h) {
  float *d;
  cudaMalloc(&d, 64);
  cudaFree(d);
  cudaMemcpy(h, d, 64, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'cudaMemcpy' is given 'd', which has been freed [cuda-freed-memory]
  // CHECK: note: it is freed here
  use<<<1, 16>>>(d);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'use' is given 'd', which has been freed
  cudaFree(d);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'cudaFree' frees 'd' a second time
}

void wrongCall() {
  float *d, *pinned, *inner, *plain = (float *)malloc(64);
  cudaArray_t array;
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMalloc(&d, 64);
  cudaMalloc(&inner, 128);
  cudaMallocHost(&pinned, 64);
  cudaMallocArray(&array, &format, 16);
  cudaFreeHost(d);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'd' is device memory, which 'cudaFreeHost' cannot free
  free(pinned);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'pinned' is pinned memory, which 'free' cannot free
  cudaFree(plain);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'plain' is pageable host memory, which 'cudaFree' cannot free
  cudaFree(array);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'array' is a CUDA array, which 'cudaFree' cannot free
  cudaFree(inner + 4);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'cudaFree' is given a pointer 16 bytes into 'inner', not its start
}

// The rest only looks alike.

void eitherKind(bool pin, bool same) {
  float *p;
  if (pin) cudaMallocHost(&p, 64); else p = (float *)malloc(64);
  if (same) cudaFreeHost(p); else free(p);
}

void halves(int which, int n, float *h) {
  float *a, *b, *two[2];
  cudaMalloc(&a, 64), cudaMalloc(&b, 64), cudaMalloc(&two[0], 64), cudaMalloc(&two[1], 64);
  for (int i = 0; i < n; ++i) std::swap(a, b);
  cudaFree(a), cudaFree(b);
  cudaFree(two[which]);
  cudaMemcpy(h, two[1 - which], 64, cudaMemcpyDeviceToHost);
}

void regrown(bool grow, float *h) {
  float *d;
  cudaMallocManaged(&d, 64);
  if (grow) cudaFree(d), cudaMalloc(&d, 128);
  cudaMemcpy(h, d, 64, cudaMemcpyDeviceToHost);
  cudaFree(d);
}

float *global;
void refill();
void refilled(float *h) {
  cudaFree(global);
  refill();
  cudaMemcpy(h, global, 64, cudaMemcpyDeviceToHost);
}

struct Owner {
  float *d;
  ~Owner() { cudaFree(d); }
};
static Owner made() { Owner o; cudaMalloc(&o.d, 64); return o; }
void returned() { Owner o = made(); cudaMemset(o.d, 0, 64); }

class Twin {
  float *extra = nullptr;
  bool pinned;

public:
  void make() { if (pinned) cudaMallocHost(&extra, 64); }
  void drop() { if (pinned) cudaFreeHost(extra); else delete[] extra; }
};

// The flag that chose the allocation is lost, and its other branch frees nothing.
void notify(int *);
struct Staging {
  float *data;
  int pinned;
  void make(size_t n, bool pin) {
    pinned = pin;
    if (pinned) cudaMallocHost(&data, n * sizeof(float));
    else data = (float *)malloc(n * sizeof(float));
  }
  void unpin() {
    if (pinned) cudaFreeHost(data);
  }
};
void pageableStaging(size_t n) {
  Staging s;
  s.make(n, false);
  notify(&s.pinned);
  s.unpin();
}

struct Extent {};
bool operator!=(Extent, Extent);
void complain(int status, int again);
// Only a failure would repeat the call.
#define INSIST(call) do { if (call != cudaSuccess) { complain(call, call); } } while (0)
template <class T> struct NeverInstantiated {
  T *cells;
  void release() {
    INSIST(cudaFree(cells));
  }
};
