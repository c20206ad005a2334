// RUN: %expect
#include <cuda.h>

void kinds(size_t bytes) {
  float *d, *e, *pinned, *managed, *host = (float *)malloc(bytes);
  cudaMalloc(&d, bytes);
  cudaMalloc(&e, bytes);
  cudaMallocHost(&pinned, bytes);
  cudaMallocManaged(&managed, bytes);
  cudaMemcpy(host, d, bytes, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kind says that the destination is on the device, but it is host memory; the direction or the order of the arguments is reversed [cuda-wrong-direction]
  // CHECK: note: the destination 'host' is host memory
  // FIXED: cudaMemcpy(host, d, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(d, host, bytes, cudaMemcpyDeviceToDevice);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kind says that the source is on the device
  // FIXED: cudaMemcpy(d, host, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(d, host, bytes, cudaMemcpyHostToHost);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}; a driver may tolerate that, but it is undefined
  cuMemcpyDtoH(e, (CUdeviceptr)d, bytes);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'cuMemcpyDtoH' expects that the destination is on the host
  cudaMemset(host, 0, bytes);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'host' is pageable host memory

  cudaMemcpy(host, d, bytes, cudaMemcpyDefault);
  cudaMemcpy(managed, d, bytes, cudaMemcpyDeviceToHost);
  cudaMemcpy(managed, host, bytes, cudaMemcpyHostToDevice);
}

// The same struct describes memory on either side.
struct Matrix {
  float *Cells;
};
void make(Matrix &m, size_t bytes) { cudaMalloc(&m.Cells, bytes); }
void send(Matrix &to, const Matrix &from, size_t bytes) { cudaMemcpy(to.Cells, from.Cells, bytes, cudaMemcpyHostToDevice); }

__managed__ int Counter;
void managedGlobal(int *d) { cudaMemcpy(d, &Counter, sizeof(int), cudaMemcpyHostToDevice); }

void roundTrip(float *host, float *d, size_t bytes) {
  cudaMemcpy(d, host, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(host, d, bytes, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this copies from 'd' back to 'host', but has the kind of the copy that went there
}

void eitherIsOnTheDevice(float *a, float *b, size_t bytes, bool first) {
  if (first)
    cudaMemcpy(a, b, bytes, cudaMemcpyHostToDevice);
  if (!first)
    cudaMemcpy(b, a, bytes, cudaMemcpyHostToDevice);
}

void perDevice(int count, size_t bytes, bool more) {
  if (bytes < 64)
    count = 1;
  float **d = (float **)malloc(count * sizeof(float *)), host[4];
  for (int i = 0; i < count; ++i) {
    cudaMalloc(&d[i], bytes);
    if (more)
      ++bytes;
  }
  for (int i = 0; i < count; ++i)
    cudaMemcpy(d[i], d[i + 1], bytes, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kind says that the source is on the host
}

// So many paths are merged that the sizes are lost, but not where the memory is.
void manySizes(const bool *wide, float *result) {
  size_t n = (wide[0] ? 2 : 3) * (wide[1] ? 5 : 7) * (wide[2] ? 11 : 13);
  float *d;
  cudaMalloc(&d, n);
  if (wide[3])
    ++n;
  cudaMemcpy(result, d, 4, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kind says that the source is on the host
}

// Only a kind that puts the array itself on the host is sure to be refused.
void arrayAndDeviceMemory(size_t w, size_t h) {
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t array;
  cudaMallocArray(&array, &format, w, h);
  float *d;
  size_t row = w * sizeof(float);
  cudaMalloc(&d, row * h);
  cudaMemcpyToArray(array, 0, 0, d, row, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the kind says that the source is on the host, but it is device memory; a driver may tolerate that
  // FIXED: cudaMemcpyToArray(array, 0, 0, d, row, cudaMemcpyDeviceToDevice);
  cudaMemcpy2DToArray(array, 0, 0, d, row, row, h, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} a driver may tolerate that
  // FIXED: cudaMemcpy2DToArray(array, 0, 0, d, row, row, h, cudaMemcpyDeviceToDevice);
  cudaMemcpy2DFromArray(d, row, array, 0, 0, row, h, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} a driver may tolerate that
  // FIXED: cudaMemcpy2DFromArray(d, row, array, 0, 0, row, h, cudaMemcpyDeviceToDevice);
  cudaMemcpy2DToArray(array, 0, 0, d, row, row, h, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the kind says that the destination is on the host, but it is device memory [
  // FIXED: cudaMemcpy2DToArray(array, 0, 0, d, row, row, h, cudaMemcpyDeviceToDevice);
}

__global__ void zeroCopy(float *p) { p[0] = 0; }
void pinnedAsDevice(size_t bytes) {
  float *d, *staging, *mapped;
  cudaMalloc(&d, bytes);
  cudaMallocHost(&staging, bytes);
  cudaMallocHost(&mapped, bytes);
  cudaMemcpy(d, staging, bytes, cudaMemcpyDeviceToDevice);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} but it is pinned host memory; a driver may tolerate that
  // FIXED: cudaMemcpy(d, staging, bytes, cudaMemcpyHostToDevice);
  zeroCopy<<<1, 1>>>(mapped);
  cudaMemcpy(d, mapped, bytes, cudaMemcpyDeviceToDevice);
}

void oneBranch(int place, const float *h, size_t bytes) {
  float *pool;
  if (place & 1) cudaMalloc(&pool, bytes); else pool = (float *)malloc(bytes);
  if (place == 1 || place == 3) cudaMemcpy(pool, h, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(pool, h, bytes, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kind says that the destination is on the device, but it is host memory
}

bool testedResult(int place, const float *h, size_t bytes) {
  float *pool;
  if (place & 1) cudaMalloc(&pool, bytes); else pool = (float *)malloc(bytes);
  if (cudaMemcpy(pool, h, bytes, cudaMemcpyHostToDevice) != cudaSuccess) return false;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kind says that the destination is on the device, but it is host memory
  return true;
}
