// The library classes that are described already. A new class is a new record.
#include "api/Classes.h"

namespace cudatidy::api {

static constexpr llvm::StringLiteral Records = R"yaml(
version: 1
classes:
  std::array<element, count>:
    inline: true
    members:
      data(): data
      size(): count
      front(): element
      at(index): element
      operator[](index): element
      begin(): iterate
      end(): iterate
      rbegin(): iterate
      rend(): iterate
      back(): iterate
  std::vector<element>:
    like: std::array
    # Another allocator may hand out pinned or managed memory.
    memory: {std::allocator: host}
    exact: true
    members:
      constructor(): allocate
      constructor(count, ...): allocate
      resize(count, ...): allocate
      assign(count, _): allocate
      push_back(_): append
      emplace_back(...): change
      emplace(...): change
  # Not exact: a copy may take the closing null along.
  std::basic_string<element>:
    like: std::array
    memory: {std::allocator: host}
    members:
      c_str(): data
      length(): count
  std::basic_string_view<element>:
    members:
      constructor(data, count): adopt
      data(): data
      size(): count
      length(): count
  std::span<element>:
    like: std::array
    exact: true
    members:
      constructor(data, count): adopt
      constructor(object): adopt
      size_bytes(): bytes
  std::unique_ptr<element>:
    members:
      constructor(data, ...): adopt
      constructor(object): adopt
      reset(data, ...): adopt
      get(): data
      operator->(): data
      operator*(): element
      operator[](index): element
  std::shared_ptr<element>:
    like: std::unique_ptr

  cuda::std::array<element, count>:
    like: std::array
    inline: true
  cuda::std::span<element>:
    like: std::span
    exact: true

  thrust::host_vector<element>:
    like: std::vector
    memory: {std::allocator: host}
    exact: true
    members:
      constructor(object): allocate
      operator=(object): allocate
  thrust::device_vector<element>:
    like: thrust::host_vector
    memory:
      thrust::device_allocator: device
      rmm::mr::thrust_allocator: device
    exact: true
  thrust::device_ptr<element>:
    memory: device
    members:
      constructor(data): adopt
      constructor(object): adopt
      get(): data
      operator+(index): data
      operator[](index): element
  thrust::device_reference<element>:
    memory: device
    members:
      operator&(): data

  # The element's type is chosen at run time, and checked by data_ptr<T>().
  at::TensorBase:
    exact: true
    members:
      data_ptr(): data
      const_data_ptr(): data
      mutable_data_ptr(): data
      data(): data
      numel(): count
      nbytes(): bytes
      element_size(): element-size
      itemsize(): element-size
      dim(): number
      size(_): number
      stride(_): number
      contiguous(...): new
  at::Tensor:
    like: at::TensorBase
    exact: true
    members:
      clone(...): new
      cpu(): new
      cuda(): new
      to(...): new
      # These are const, as a tensor is only a handle.
      resize_(...): change
      resize_as_(...): change
      set_(...): change
  c10::cuda::CUDAStream:
    members:
      stream(): stream
      operator auto(): stream

  rmm::cuda_stream_view:
    members:
      constructor(stream): adopt
      value(): stream
      operator auto(): stream
  rmm::cuda_stream:
    members:
      value(): stream
  rmm::device_buffer:
    element: char
    memory: device
    exact: true
    members:
      constructor(count, stream, ...): allocate
      constructor(_, count, stream, ...): allocate
      resize(count, stream): allocate
      data(): data
      size(): count
      stream(): stream
  rmm::device_uvector<element>:
    memory: device
    exact: true
    members:
      constructor(count, stream, ...): allocate
      resize(count, stream): allocate
      data(): data
      begin(): data
      element_ptr(index): data
      size(): count
      stream(): stream
  rmm::device_scalar<element>:
    memory: device
    members:
      data(): data

  cv::MatStep:
    members:
      operator auto(): pitch
  # One that is made out of sight may wrap mapped or managed memory.
  cv::Mat:
    members:
      constructor(rows, columns, _): allocate host
      constructor(rows, columns, _, data, ...): adopt
      constructor(_, _, data, ...): adopt
      data: data
      rows: rows
      cols: columns
      step: pitch
      ptr(): data
      ptr(row): data
      total(): count
      elemSize(): element-size
      channels(): number
      clone(): new
  cv::cuda::GpuMat:
    like: cv::Mat
    memory: device
    members:
      constructor(rows, columns, _): allocate
  cv::gpu::GpuMat:
    like: cv::cuda::GpuMat
    memory: device

  # One of fixed size lives wherever its object does.
  Eigen::Matrix<element, number, number>:
    exact: true
    members:
      data(): data
      size(): count
      rows(): number
      cols(): number
  Eigen::Array<element, number, number>:
    like: Eigen::Matrix
    exact: true

  # Not exact: rows may be padded.
  Kokkos::View<shape>:
    memory:
      Kokkos::HostSpace: host
      Kokkos::CudaSpace: device
      Kokkos::CudaUVMSpace: managed
      Kokkos::CudaHostPinnedSpace: pinned
    members:
      data(): data
      size(): count
      span(): count
      extent(_): number

aliases:
  torch::Tensor: at::Tensor
  at::cuda::CUDAStream: c10::cuda::CUDAStream
  Eigen::MatrixXf: Eigen::Matrix<float>
  Eigen::MatrixXd: Eigen::Matrix<double>
  Eigen::MatrixXi: Eigen::Matrix<int>
  Eigen::VectorXf: Eigen::Matrix<float>
  Eigen::VectorXd: Eigen::Matrix<double>
  Eigen::VectorXi: Eigen::Matrix<int>

functions:
  std::make_unique(...): make
  std::make_shared(...): make
  std::data(object): data
  std::size(object): count
  thrust::raw_pointer_cast(object): data
  thrust::raw_pointer_cast(data): data
  thrust::device_pointer_cast(data): adopt
  at::empty(...): new at::Tensor
  at::empty_like(...): new at::Tensor
  at::full(...): new at::Tensor
  at::zeros(...): new at::Tensor
  at::zeros_like(...): new at::Tensor
  torch::empty(...): new at::Tensor
  torch::empty_like(...): new at::Tensor
  torch::full(...): new at::Tensor
  torch::zeros(...): new at::Tensor
  torch::zeros_like(...): new at::Tensor
  at::cuda::getCurrentCUDAStream(...): new c10::cuda::CUDAStream
  c10::cuda::getCurrentCUDAStream(...): new c10::cuda::CUDAStream
  cv::imread(...): new cv::Mat
)yaml";

const Libraries &builtinLibraries() {
  static const Libraries All = llvm::cantFail(readLibraries(Records, ""));
  return All;
}

} // namespace cudatidy::api
