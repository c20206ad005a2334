// RUN: %expect
#include <cstdint>
#include <cuda_fp16.h>
#define UP cudaMemcpyHostToDevice
struct Box { float corner[4], score; };
struct Odd { char tag[7]; };

void declared(double *d, const double *h, size_t n) {
  cudaMemcpy(d, h, n * sizeof(float), UP);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this is the size of 'float', but the elements are 'double', of 8 bytes [cuda-mismatched-size]
}
void untypedPeer(__half *d, const void *h, size_t n) {
  cudaMemcpy(d, h, n * sizeof(float), UP);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this is the size of 'float', but the elements are '__half', of 2 bytes
}
void noConversion(float *d, const double *h, size_t n) {
  cudaMemcpy(d, h, n * sizeof(float), UP);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this is the size of 'float', but the elements are 'double'
}
void unrelated(Box *d, size_t n) {
  cudaMemset(d, 0, n * sizeof(Odd));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this is the size of 'Odd', but the elements are 'Box'
}
int64_t *allocated(size_t n) {
  int64_t *d;
  cudaMalloc(&d, n * sizeof(int));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this is the size of 'int', but the elements are 'int64_t'
  return d;
}
void tooLarge(float *h, size_t n) {
  float *d;
  cudaMalloc(&d, n * sizeof(float2));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this is the size of 'float2', {{.*}}; that wastes memory
  cudaMemcpy(d, h, n * sizeof(float), UP);
}
static __global__ void mark(float *out, int n) { if (threadIdx.x < n) ((Box *)out + threadIdx.x)->score = 1; }
void records(float *out, int n) {
  cudaMemset(out, 0, n * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this is the size of 'float', but the elements are records, of 20 bytes
  mark<<<1, 256>>>(out, n);
}

static __global__ void fill(float *p, int n) { for (int i = threadIdx.x; i < n; i += 256) p[i] = 0; }
void bound(int n) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  fill<<<1, 256>>>(d, n);
}
static __global__ void each(float *p, int n) { int i = blockIdx.x * blockDim.x + threadIdx.x; if (i < n) p[i] = 0; }
static __global__ void inner(float *p, int n) { int i = threadIdx.x; if (i < n && i > 0) p[i - 1] = 0; }
void pastTheEnd(int n, int blocks) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  inner<<<1, blocks>>>(d, n + 1);
  each<<<blocks, 256>>>(d, n + 1);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this bound takes a kernel through {{.*}} bytes, but 'd' has
}

void noAddress(size_t n) {
  float *d;
  cudaMalloc((void **)d, n);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} points to 'float', but 'cudaMalloc' needs the address of a pointer [cuda-pointer-as-data]
  uint64_t address;
  cudaMalloc((void **)&address, n);
}

void halfAFloat(float *d) {
  cudaMemset(d, 0, 2);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: '2' counts elements of 4 bytes
}

static void upload(float *d, const float *h, size_t bytes) { cudaMemcpy(d, h, bytes, UP); }
void lookAlikes(float3 *points, float *flat, uint32_t *words, Box *boxes, double *d, double *h, char *raw, size_t n) {
  cudaMemset(points, 0, 3 * n * sizeof(float));
  cudaMemset(flat, 0, n * sizeof(Box));
  cudaMemset(words, 0, 8 * n * sizeof(uint64_t));
  cudaMemset(boxes, 0, sizeof(float));
  cudaMemset(raw, 0, n * sizeof(double));
  cudaMemset(h, 0, n * sizeof(int64_t));
  upload((float *)d, (float *)h, n * sizeof(double));
}

void slices(float *d, float *h, size_t x, size_t y, size_t z) {
  cudaMemset(d, 0, x * y * z * sizeof(float));
  cudaMemcpy(d + z * x * y, h, x * y * sizeof(float), UP);
  cudaMemcpy(d + z, h, x * y * sizeof(float), UP);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'z' counts slices of 'x * y' elements, but moves the destination pointer by single ones
  cudaMemcpy(d + z + y * z, h, x * y * z * sizeof(float), UP);
}

void runTimeScale(char *d, const char *h, size_t x, size_t y, size_t each) {
  cudaMemcpy(d, h + x * y, x * y * each, UP);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the source pointer moves by bytes, but its offset lacks the factor 'each'
  cudaMemset(d + x, 0, x * y);
}

typedef float scalar;
void alias(int *d, size_t n) {
  cudaMemset(d, 0, n * sizeof(float));
  cudaMemset(d, 0, n * sizeof(scalar));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this is the size of 'scalar', but the elements are 'int', of 4 bytes; it works only while both have one size
}

template <typename T> void anyType(T *d, const T *h, size_t n) {
  cudaMemcpy(d, h, n * sizeof(T), UP);
  cudaMemcpy(d, h, n * sizeof(float), UP);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this is the size of 'float', but the elements are 'T'
}

// The count is one of several when the loop begins, and its body makes them meet.
void manyCounts(int a, int b, int c, int d, int mode, int twist) {
  int n = a;
  if (mode == 1) n = b;
  if (mode == 2) n = c;
  if (twist) n = n + d;
  float *xs;
  cudaMallocHost(&xs, n * sizeof(float2));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this is the size of 'float2', but the elements are 'float'
  for (int i = 0; i < n; ++i) {
    int lane = i % 3 ? a : b, turn = i % 5 ? c : d;
    xs[i] = lane + turn;
  }
}

void secondHalves(char *d, const char *h, const int *sides, int faces, size_t each) {
  for (int f = 0; f < faces; ++f) {
    cudaMemcpy(d, h + size_t(sides[f]) * sides[f + 1], size_t(sides[f]) * sides[f + 1] * each, cudaMemcpyHostToDevice);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the source pointer moves by bytes, but its offset lacks the factor 'each'
    cudaDeviceSynchronize();
  }
}

// A table of pointers to `T` whose last entry is known to hold other data.
template <typename T> void loadScales(float *scales, T **table, size_t n) {
  cudaMemcpy(scales, table[7], n * sizeof(float), cudaMemcpyHostToDevice);
}

struct alignas(256) Granule {
  char first;
};
struct Seed {
  int words[12];
};
Granule *fromPool(size_t count) {
  Granule *storage;
  cudaMalloc(&storage, count * sizeof(Seed));
  return storage;
}
