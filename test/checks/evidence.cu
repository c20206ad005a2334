// RUN: %expect
// What shows a size to be a count, other than the buffer's own copies.
#include <algorithm>
#include <cstdlib>
#include <cstring>

// As the libraries declare them; not every toolkit has their headers.
# 1 "libraries.h" 1 3
struct cublasContext;
extern "C" int cublasSaxpy_v2(cublasContext *handle, int n, const float *alpha, const float *x, int incx, float *y, int incy);
extern "C" int cublasSgemv_v2(cublasContext *handle, int trans, int m, int n, const float *alpha, const float *A, int lda,
                              const float *x, int incx, const float *beta, float *y, int incy);
extern "C" int cusparseCreateDnVec(void **dnVecDescr, long size, void *values, int valueType);
# 15 "evidence.cu" 2

void blas(cublasContext *handle, const float *x, int n, float alpha) {
  float *y;
  cudaMalloc(&y, n);
  // CHECK: :[[@LINE-1]]:18: warning: 'n' counts elements of 4 bytes, but 'cudaMalloc' takes its size in bytes
  // CHECK: note: this call takes the same count of elements of 4 bytes
  // FIXED: cudaMalloc(&y, n * sizeof(float));
  cublasSaxpy_v2(handle, n, &alpha, x, 1, y, 1);
}

void untyped(void **descriptor, long rows) {
  double *values;
  cudaMalloc(&values, rows);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'rows' counts elements of 8 bytes
  cusparseCreateDnVec(descriptor, rows, values, 1);
}

void filledOnTheHost(const int *from, size_t count) {
  int *shared;
  cudaMallocManaged(&shared, count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'count' counts elements of 4 bytes
  // CHECK: note: this call scales the same count by 4 bytes
  memcpy(shared, from, count * sizeof(int));
}

void solve(float *, float *, int);
void siblings(int unknowns) {
  float *x, *residual;
  cudaMalloc(&x, unknowns * sizeof(float));
  cudaMalloc(&residual, unknowns);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'unknowns' counts elements of 4 bytes
  // CHECK: note: the same count is scaled here, for memory of 'float'
  // FIXED: cudaMalloc(&residual, unknowns * sizeof(float));
  solve(x, residual, unknowns);
}

void lastBatch(float *host, int frames, int batch, int pixels, int done) {
  float *d;
  cudaMalloc(&d, batch * pixels * sizeof(float));
  cudaMemcpy(host, d, std::min(frames - done, batch) * pixels, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} counts elements of 4 bytes
}

void rowStarts() {
  int *starts, rows;
  rows = 5000;
  cudaMallocManaged(&starts, rows + 1);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'rows + 1' counts elements of 4 bytes
  // FIXED: cudaMallocManaged(&starts, (rows + 1) * sizeof(int));
  for (int i = 0; i < rows; ++i)
    starts[i] = 3 * i;
}

void halfSpectrum(int height) {
  const int width = 640;
  float2 *spectrum;
  cudaMalloc(&spectrum, height * (width / 2 + 1) * sizeof(float2));
  cudaMemset(spectrum, 0, height * (width / 2 + 1));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} counts elements of 8 bytes
}

void pixelsIntoBytes(int w, int h) {
  unsigned *pixels;
  unsigned char *rgba = (unsigned char *)malloc(w * h * 4);
  cudaMalloc(&pixels, w * h * sizeof(unsigned));
  cudaMemcpy(rgba, pixels, w * h, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'w * h' counts elements of 4 bytes
}

// Spared from here on.
void eitherDimension(cublasContext *handle, const float *a, const float *x, int bytes, int n, float one) {
  float *y;
  cudaMalloc(&y, n);
  cublasSgemv_v2(handle, 0, n / 4, n, &one, a, n / 4, x, 1, &one, y, 1);
}

void quantize(const int *, int *, int);
void packedBytes(int n) {
  int *wide, *packed;
  cudaMalloc(&wide, n * sizeof(int));
  cudaMalloc(&packed, n);
  quantize(wide, packed, n);
}

__global__ void clear(float *data, size_t count) {
  if (size_t i = blockIdx.x; i < count)
    data[i] = 0;
}
void quarter(size_t n) {
  float *whole, *part;
  cudaMalloc(&whole, n * sizeof(float));
  cudaMalloc(&part, n);
  clear<<<n, 1>>>(part, n / sizeof(float));
}

void scorePerByte(const float *host, size_t bytes) {
  float *data, *scores;
  cudaMalloc(&scores, bytes * sizeof(float));
  cudaMalloc(&data, bytes);
  cudaMemcpy(data, host, bytes, cudaMemcpyHostToDevice);
}

void sizeOfEach(float *host, int batch, int pixels, int elementSize) {
  float *d;
  cudaMalloc(&d, batch * pixels * sizeof(float));
  cudaMemcpy(host, d, elementSize * pixels, cudaMemcpyDeviceToHost);
}

void otherType(size_t n) {
  double *sums;
  float *workspace;
  cudaMalloc(&sums, n * sizeof(double));
  cudaMalloc(&workspace, n);
}

void smallConstant(int n) {
  const int four = 4;
  float *colours, *grey;
  cudaMalloc(&colours, n * four * sizeof(float));
  cudaMalloc(&grey, n * four);
}

void quarterOfTheBytes(int rows) {
  float *d;
  size_t bytes = 64 * rows;
  cudaMalloc(&d, bytes / 4 * sizeof(float));
  cudaMemset(d, 0, bytes / 4);
}

void paddedBytes(size_t bytes, size_t n) {
  const int block = 256, mebi = 1 << 20;
  float *partial, *large, *padded, *capped, *scratch;
  cudaMalloc(&partial, block * sizeof(float));
  cudaMalloc(&large, n * mebi * sizeof(float));
  cudaMalloc(&padded, bytes + block);
  cudaMalloc(&capped, std::max(bytes, n));
  cudaMalloc(&scratch, mebi);
  cudaMemset(partial, 0, std::min<size_t>(bytes, block));
}

void sameNumberAgain() {
  float *samples, *page;
  size_t size;
  size = 4096;
  cudaMalloc(&samples, size * sizeof(float));
  size = 4096;
  cudaMalloc(&page, size);
}

void stagedInTurn(const float *values, const void *flags, void *d, size_t n, size_t room) {
  void *stage;
  cudaMallocHost(&stage, room);
  memcpy(stage, values, n * sizeof(float));
  memcpy(stage, flags, n);
  cudaMemcpy(d, stage, n, cudaMemcpyHostToDevice);
}

void textInScratch(const void *text, size_t length) {
  void *scratch;
  cudaMalloc(&scratch, length * sizeof(int));
  cudaMemcpy(scratch, text, length + 1, cudaMemcpyHostToDevice);
}

void greyPlane(int w, int h) {
  unsigned char *image = (unsigned char *)malloc(w * h * 4);
  uchar4 *pixels;
  cudaMalloc(&pixels, w * h * sizeof(uchar4));
  cudaMemcpy(pixels, image, w * h * 4, cudaMemcpyHostToDevice);
  cudaMemcpy(image, pixels, w * h, cudaMemcpyDeviceToHost);
}
