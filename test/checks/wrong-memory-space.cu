// RUN: %expect
#include <cstring>
#include <string>
#include <thrust/device_ptr.h>
#include <vector>

struct Series { int count; float *samples; };
__global__ void zero(float *p) { p[threadIdx.x] = 0; }
__global__ void byValue(Series s, float *out) { *out = s.samples[0]; }
__global__ void byPointer(const Series *s, float *out) { *out = s->samples[0]; }
__global__ void ignores(float *p, float **keep) { *keep = p; }
__global__ void patch(Series *s, float *p) { s->samples = p; }
static float *floats() { float *d; cudaMalloc(&d, 64); return d; }

float reads() {
  float *d = floats();
  return d[0] + d[1];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the host reads 'd', which is device memory [cuda-wrong-memory-space]
  // CHECK: note: 'd' is allocated here
}
void writes(const float *h) {
  memcpy(floats(), h, 64);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the host writes 'd', which is device memory
}
std::string text() {
  return std::string((const char *)floats(), 64);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the host reads
}

void argument() {
  std::vector<float> h(16);
  zero<<<1, 16>>>(h.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'zero' writes 'h', which is pageable host memory
}
void onTheStack() {
  float h[16];
  zero<<<1, 16>>>(h);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'zero' writes 'h'
}
void inStruct() {
  byValue<<<1, 1>>>({16, new float[16]}, floats());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'byValue' reads
}
void uploaded(Series *d) {
  Series s = {16, new float[16]};
  cudaMemcpy(d, &s, sizeof s, cudaMemcpyHostToDevice);
  byPointer<<<1, 1>>>(d, floats());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'byPointer' reads
}

// The rest only looks alike.

float reachable(float **keep) {
  float *managed, *pinned, *plain = new float[16];
  cudaMallocManaged(&managed, 64);
  cudaMallocHost(&pinned, 64);
  ignores<<<1, 1>>>(plain, keep);
  cudaHostRegister(plain, 64, 0);
  zero<<<1, 16>>>(plain), zero<<<1, 16>>>(pinned), zero<<<1, 16>>>(managed);
  cudaDeviceSynchronize();
  thrust::device_ptr<float> wrapped(floats());
  wrapped[1] = 2;
  return managed[0] + pinned[0] + wrapped[0];
}
void patched() {
  Series s = {16, new float[16]}, *d;
  cudaMalloc(&d, sizeof s);
  cudaMemcpy(d, &s, sizeof s, cudaMemcpyHostToDevice);
  cudaMemset(&d->count, 0, sizeof(int));
  patch<<<1, 1>>>(d, floats());
  byPointer<<<1, 1>>>(d, floats());
}
void askedFirst(const cudaDeviceProp &gpu) {
  float *p;
  if (gpu.pageableMemoryAccess) p = (float *)malloc(64); else cudaMallocManaged(&p, 64);
  zero<<<1, 16>>>(p);
}

static float square(const float *p, int i) { return p[i] * p[i]; }
void withOpenAcc(int n) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
#pragma acc parallel loop deviceptr(d)
  for (int i = 0; i < n; ++i) d[i] = square(d, i);
}
void withOpenMp(int n) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  _Pragma("omp target teams loop is_device_ptr(d)")
  for (int i = 0; i < n; ++i) d[i] = 0;
}

bool keepsOnDevice();

float placedByQuestion(int n) {
  float *frame;
  if (keepsOnDevice())
    cudaMalloc(&frame, n * sizeof(float));
  else
    frame = new float[n];
  return keepsOnDevice() ? 0 : frame[1];
}

struct Mask {
  unsigned bits;
};
Mask operator&(const Mask &mask, unsigned kept) { return {mask.bits & kept}; }
struct Handle {
  int *cells;
  operator int *() const { return cells; }
};
template <class Test> __global__ void mark(Test test, int *found) { *found = 1; }

template <class Item> struct NeverInstantiated {
  Item *items;
  void seed(const Item *first) {
    cudaMalloc(&items, 8 * sizeof(Item));
    cudaMemcpy(&items[0], first, sizeof(Item), cudaMemcpyHostToDevice);
  }
  void search(Item test, int *cells) {
    Handle found = {cells};
    mark<<<1, 1>>>(test, found);
  }
};
