// Four streams upload, square and download their own slices of the same two buffers, with no events.
#include <cuda_runtime.h>
#include <array>
#include <cstdio>
#include <cstdlib>

inline void checkCuda(cudaError_t status, const char *what, int line) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "line %d: %s: %s\n", line, what, cudaGetErrorString(status));
  std::exit(2);
}
#define CHECK(call) checkCuda((call), #call, __LINE__)

__global__ void square(int *values) { values[threadIdx.x] *= values[threadIdx.x]; }

int main() {
  constexpr int lanes = 4, slice = 128;
  int *host, *device;
  std::array<cudaStream_t, lanes> streams;
  for (auto &stream : streams) CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  CHECK(cudaMallocHost(&host, lanes * slice * sizeof(int)));
  CHECK(cudaMalloc(&device, lanes * slice * sizeof(int)));
  int offset = 0;
  for (cudaStream_t stream : streams) {
    for (int i = 0; i < slice; ++i) host[offset + i] = offset + i;
    CHECK(cudaMemcpyAsync(device + offset, host + offset, slice * sizeof(int), cudaMemcpyHostToDevice, stream));
    square<<<1, slice, 0, stream>>>(device + offset);
    CHECK(cudaMemcpyAsync(host + offset, device + offset, slice * sizeof(int), cudaMemcpyDeviceToHost, stream));
    offset += slice;
  }
  for (int lane = 0; lane < lanes; ++lane) {
    CHECK(cudaStreamSynchronize(streams[lane]));
    for (int i = lane * slice; i < (lane + 1) * slice; ++i)
      if (host[i] != i * i) return 1;
  }
  return 0;
}
