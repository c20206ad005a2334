// One ordinary vector is refilled for each row and dies after the last upload: the driver stages it.
#include <cuda_runtime.h>
#include <cstdlib>
#include <numeric>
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

static void uploadRows(float *matrix, int rows, int cols, cudaStream_t stream) {
  std::vector<float> row(cols);
  for (int r = 0; r < rows; ++r) {
    std::iota(row.begin(), row.end(), static_cast<float>(r * cols));
    CUDA_CALL(cudaMemcpyAsync(matrix + r * cols, row.data(), cols * sizeof(float), cudaMemcpyHostToDevice, stream));
  }
}

int main() {
  setenv("CUDA_MODULE_LOADING", "EAGER", 1); // loading a kernel late would wait for the device
  const int rows = 6, cols = 50;
  float *matrix, *result;
  cudaStream_t stream;
  CUDA_CALL(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  CUDA_CALL(cudaMalloc(&matrix, rows * cols * sizeof(float)));
  CUDA_CALL(cudaMallocHost(&result, rows * cols * sizeof(float)));
  busy<<<1, 1, 0, stream>>>();
  uploadRows(matrix, rows, cols, stream);
  CUDA_CALL(cudaMemcpyAsync(result, matrix, rows * cols * sizeof(float), cudaMemcpyDeviceToHost, stream));
  CUDA_CALL(cudaStreamSynchronize(stream));
  for (int i = 0; i < rows * cols; ++i)
    if (result[i] != static_cast<float>(i)) return 1;
  return 0;
}
