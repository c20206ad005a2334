#include <ATen/ATen.h>
#include <cuda_runtime.h>
void count(at::Tensor t) { cudaMemset(t.data_ptr<float>(), 0, t.numel()); } // warn
void wide(const at::Tensor &t) { cudaMemset(t.data_ptr<int>(), 0, t.numel() * sizeof(int64_t)); } // warn
void twice(at::Tensor t) { cudaMemset(t.data_ptr(), 0, t.nbytes() * sizeof(float)); } // warn
void made(const at::Tensor &like) {
  auto t = at::zeros_like(like).contiguous();
  const auto n = t.numel();
  TORCH_CHECK(like.is_cuda(), "wrong side");
  cudaMemset(t.data_ptr<double>(), 0, n); // warn
}
namespace at::native {
void inside(const Tensor &t) { cudaMemset(t.data_ptr<float>(), 0, t.numel()); } // warn
}
void right(at::Tensor t, bool isHalf, const float *host) {
  cudaMemset(t.data_ptr(), 0, t.numel() * t.element_size());
  cudaMemset(t.data_ptr<uint8_t>(), 0, t.numel());
  if (isHalf)
    cudaMemset(t.data_ptr<int16_t>(), 0, t.numel() * sizeof(int16_t));
  else
    cudaMemset(t.data_ptr<float>(), 0, t.numel() * sizeof(float));
  cudaMemcpy(t.data_ptr<float>(), host, t.nbytes(), cudaMemcpyHostToDevice);
  cudaMemset(t.data_ptr<float>(), 0, t.size(0) * sizeof(float));
  const auto n = t.numel();
  t.resize_({2 * n});
  cudaMemset(t.data_ptr<float>(), 0, 2 * n * sizeof(float));
}
