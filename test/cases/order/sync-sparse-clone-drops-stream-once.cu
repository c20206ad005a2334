// A sparse matrix is cloned on the caller's stream, one array after another.
#include <cuda_runtime.h>
#include <cstdlib>
#include <stdexcept>
#include <vector>

#define CUDA_CALL(call) \
  do { \
    const cudaError_t status_ = (call); \
    if (status_ != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status_)); \
  } while (false)

// Stands for earlier work: keeps its stream occupied for some 35 ms.
__global__ void busy() {
  for (long long start = clock64(); clock64() - start < 60000000;) {}
}

struct Coo {
  int *rows = nullptr, *cols = nullptr;
  float *values = nullptr;
  int nnz;
  explicit Coo(int n) : nnz(n) {
    CUDA_CALL(cudaMalloc(&rows, n * sizeof(int)));
    CUDA_CALL(cudaMalloc(&cols, n * sizeof(int)));
    CUDA_CALL(cudaMalloc(&values, n * sizeof(float)));
  }
  Coo(const Coo &) = delete;
  ~Coo() { cudaFree(rows); cudaFree(cols); cudaFree(values); }
};

__global__ void assemble(int *rows, int *cols, float *values) {
  const int i = threadIdx.x;
  rows[i] = i;
  cols[i] = i + 1;
  values[i] = 2.f;
}

void cloneMatrix(Coo &to, const Coo &from, cudaStream_t stream) {
  CUDA_CALL(cudaMemcpyAsync(to.rows, from.rows, from.nnz * sizeof(int), cudaMemcpyDeviceToDevice, stream));
#ifdef FIXED
  CUDA_CALL(cudaMemcpyAsync(to.cols, from.cols, from.nnz * sizeof(int), cudaMemcpyDeviceToDevice, stream));
#else
  CUDA_CALL(cudaMemcpyAsync(to.cols, from.cols, from.nnz * sizeof(int), cudaMemcpyDeviceToDevice)); // BUG(cuda-missing-sync)
#endif
  CUDA_CALL(cudaMemcpyAsync(to.values, from.values, from.nnz * sizeof(float), cudaMemcpyDeviceToDevice, stream));
}

int main() {
  setenv("CUDA_MODULE_LOADING", "EAGER", 1); // loading a kernel late would wait for the device
  const int nnz = 200;
  Coo a(nnz), b(nnz);
  cudaStream_t stream;
  CUDA_CALL(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  busy<<<1, 1, 0, stream>>>();
  assemble<<<1, nnz, 0, stream>>>(a.rows, a.cols, a.values);
  cloneMatrix(b, a, stream);
  CUDA_CALL(cudaDeviceSynchronize());
  std::vector<int> cols(nnz);
  CUDA_CALL(cudaMemcpy(cols.data(), b.cols, nnz * sizeof(int), cudaMemcpyDeviceToHost));
  for (int i = 0; i < nnz; ++i)
    if (cols[i] != i + 1) return 1;
  return 0;
}
