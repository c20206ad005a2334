// RUN: %expect
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda.h>
// As if from MPI's own header.
# 1 "mpi.h" 3
enum MPI_Datatype { MPI_BYTE, MPI_FLOAT, MPI_DOUBLE };
int MPI_Send(const void *, int, MPI_Datatype, int);
# 12 "library-counts.cu"
static float *floats(size_t n) { float *d; cudaMalloc(&d, n * sizeof(float)); return d; }
static __global__ void staged(float *out) { extern __shared__ float s[]; s[threadIdx.x] = 1; out[0] = s[0]; }
static __global__ void fill(float *p, size_t n) { for (size_t i = 0; i < n; ++i) p[i] = 0; }

void shared(int n) {
  staged<<<1, n, n * sizeof(float)>>>(floats(n));
  staged<<<1, n, n>>>(floats(n));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'n' counts elements of 4 bytes, but 'staged' takes its size in bytes
}

__global__ void tile(const float *in, float *out) {
  __shared__ float s[256];
  auto block = cooperative_groups::this_thread_block();
  cooperative_groups::memcpy_async(block, s, in, sizeof s);
  cooperative_groups::memcpy_async(block, s, in, 256);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: '256' counts elements of 4 bytes, but 'memcpy_async' takes its size in bytes
}

void extended(size_t n, cudaLaunchConfig_t *config) {
  float *d;
  cudaMalloc(&d, n);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'n' counts elements of 4 bytes
  cudaLaunchKernelEx(config, fill, d, n);
}

void messages(size_t n) {
  float *d = floats(n), *h = new float[n];
  MPI_Send(d, n, MPI_FLOAT, 0);
  MPI_Send(d, n * sizeof(float), MPI_BYTE, 0);
  MPI_Send(h, n, MPI_BYTE, 0);
  MPI_Send(d, n * sizeof(float), MPI_FLOAT, 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} is in bytes, but 'MPI_Send' takes its size in elements
  MPI_Send(d, n, MPI_BYTE, 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'n' counts elements of 4 bytes, but 'MPI_Send' takes its size in bytes
  MPI_Send(d, n, MPI_DOUBLE, 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'MPI_Send' goes on for
}

void tensor(CUtensorMap *map, size_t w, size_t h) {
  cuuint32_t box[] = {4, 1}, step[] = {1, 1};
  cuuint64_t right[] = {w, h}, rows[] = {w * sizeof(float)}, ten[] = {10, h};
  cuTensorMapEncodeTiled(map, CU_TENSOR_MAP_DATA_TYPE_FLOAT32, 2, floats(w * h), right, rows, box, step, {}, {}, {}, {});
  cuuint64_t bytes[] = {w * sizeof(float), h};
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} is in bytes, but 'cuTensorMapEncodeTiled' takes its width in elements
  cuTensorMapEncodeTiled(map, CU_TENSOR_MAP_DATA_TYPE_FLOAT32, 2, floats(w * h), bytes, rows, box, step, {}, {}, {}, {});
  cuuint64_t odd[] = {10 * sizeof(float)};
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the stride is 40 bytes, but 'cuTensorMapEncodeTiled' needs a multiple of 16
  cuTensorMapEncodeTiled(map, CU_TENSOR_MAP_DATA_TYPE_FLOAT32, 2, floats(10 * h), ten, odd, box, step, {}, {}, {}, {});
}

static __global__ void anyType(double *out) { extern __shared__ int raw[]; out[0] = ((double *)raw)[threadIdx.x]; }
void rawStorage(int n, double *out) { anyType<<<1, n, n * sizeof(double)>>>(out); }
