// A PyTorch operator with a planted mistake: it copies a count of floats as bytes.
#include <ATen/core/Tensor.h>
#include <cuda_runtime.h>
#include <torch/library.h>

static void copyFloats(float *to, const float *from, int64_t count) {
  cudaMemcpyAsync(to, from, count, cudaMemcpyDeviceToDevice, 0);
}

void assign(const at::Tensor &to, const at::Tensor &from) {
  cudaMemsetAsync(to.data_ptr<float>(), 0, to.numel() * sizeof(float), 0);
  copyFloats(to.data_ptr<float>(), from.data_ptr<float>(), to.numel());
}

TORCH_LIBRARY(planted, library) { library.def("assign", assign); }
