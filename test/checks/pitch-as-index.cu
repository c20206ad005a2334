// RUN: %expect
#include <utility>

static __global__ void add(double *out, const double *in, size_t step) {
  size_t cell = threadIdx.y * step + threadIdx.x;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'step' is a pitch in bytes but indexes 'double *', so each row lands 8 times too far [cuda-pitch-as-index]
  // CHECK: note: 'cudaMallocPitch' stores a byte pitch here
  // CHECK: note: passed to 'add' here
  // FIXED: size_t cell = threadIdx.y * (step / sizeof(double)) + threadIdx.x;
  out[cell] += in[cell];
}
void pingPong(int w, int h, int steps) {
  double *a, *b;
  size_t pitch;
  cudaMallocPitch(&a, &pitch, w * sizeof(double), h);
  cudaMallocPitch(&b, &pitch, w * sizeof(double), h);
  for (int t = 0; t < steps; ++t) {
    add<<<1, dim3(w, h)>>>(a, b, pitch);
    std::swap(a, b);
  }
}

// Another file may launch this kernel with a stride in elements.
__global__ void exported(float *p, size_t stride) { p[blockIdx.x * stride] = 0; }
// FIXED: { p[blockIdx.x * stride] = 0; }
void launchExported(int w, int h) {
  float *p;
  size_t pitch;
  cudaMallocPitch(&p, &pitch, w * sizeof(float), h);
  exported<<<h, 1>>>(p, pitch);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'pitch' is a pitch in bytes but indexes 'float *'
  // FIXED: exported<<<h, 1>>>(p, pitch / sizeof(float));
}

__global__ void declared(cudaPitchedPtr v) {
  ((int *)v.ptr)[blockIdx.x * v.pitch + threadIdx.x] = 0;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'v.pitch' is a pitch in bytes but indexes 'int *'
}

static __global__ void converse(float *p, size_t stride) {
  float *row = (float *)((char *)p + blockIdx.x * stride);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'stride' is a stride in elements but moves a byte pointer, so each row lands 4 times too near
  // FIXED: (char *)p + blockIdx.x * (stride * sizeof(float)));
  row[threadIdx.x] = 0;
}
static __global__ void wide(float4 *p, size_t stride) { p[blockIdx.x * stride].x = 0; }
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'stride' is a pitch in units of 4 bytes but indexes 'float4 *'
void launchBoth(int w, int h) {
  float *p;
  size_t pitch;
  cudaMallocPitch(&p, &pitch, w * sizeof(float), h);
  converse<<<h, w>>>(p, pitch / sizeof(float));
  cudaMallocPitch(&p, &pitch, h * sizeof(float), h);
  wide<<<h, 1>>>((float4 *)p, pitch / sizeof(float));
}

// Only the copy says what the parameter is.
void library(float *d, size_t lead, const float *host, int w, int h) {
  cudaMemcpy2D(d, lead, host, w * sizeof(float), w * sizeof(float), h, cudaMemcpyHostToDevice);
  for (int y = 0; y < h; y += 1)
    cudaMemset(d + y * lead, 0, sizeof(float));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'lead' is a pitch in bytes but indexes 'float *'
    // CHECK: note: this call takes it as the pitch in bytes
}

static float *Field;
static size_t FieldPitch;
void open(int w, int h) { cudaMallocPitch(&Field, &FieldPitch, w * sizeof(float), h); }
void clearRow(int y) { cudaMemset(Field + y * FieldPitch, 0, sizeof(float)); }
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'FieldPitch' is a pitch in bytes

// Spared from here on.
static __global__ void both(const char *mask, float *weight, size_t pitch) {
  weight[blockIdx.x * pitch + threadIdx.x] = mask[blockIdx.x * pitch + threadIdx.x];
}
void sizedByTheMasksPitch(int w, int h) {
  char *mask;
  float *weight;
  size_t pitch;
  cudaMallocPitch(&mask, &pitch, w, h);
  cudaMalloc(&weight, pitch * h * sizeof(float));
  both<<<h, w>>>(mask, weight, pitch);
}

static __global__ void plain(float *p, size_t stride) { p[blockIdx.x * stride] = 0; }
void toElements(size_t &);
void convertedOutOfSight(int w, int h) {
  float *p;
  size_t pitch;
  cudaMallocPitch(&p, &pitch, w * sizeof(float), h);
  toElements(pitch);
  plain<<<h, 1>>>(p, pitch);
}
