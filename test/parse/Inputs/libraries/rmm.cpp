#include <cuda_runtime.h>
#include <rmm/device_buffer.hpp>
#include <rmm/device_uvector.hpp>
constexpr auto Up = cudaMemcpyHostToDevice, Down = cudaMemcpyDeviceToHost;
void count(rmm::device_uvector<int> &v, rmm::cuda_stream_view s) { cudaMemsetAsync(v.data(), 0, v.size(), s); } // warn
void buffer(const float *host, size_t n, rmm::cuda_stream_view s) {
  rmm::device_buffer small(n, s), b(n * sizeof(float), s);
  cudaMemcpyAsync(small.data(), host, n * sizeof(float), Up, s.value()); // warn
  cudaMemcpyAsync(b.data(), host, b.size(), Down, b.stream()); // warn
}
void right(const float *host, size_t n, rmm::cuda_stream_view s) {
  rmm::device_uvector<float> v(n, s);
  v.resize(2 * n, s);
  cudaMemcpyAsync(v.data(), host, 2 * n * sizeof(float), Up, s);
}
