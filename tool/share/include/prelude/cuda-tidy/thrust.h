// For files that use Thrust. Old code counts on some of these, as in common.h.
#pragma once

#if __has_include(<thrust/device_vector.h>)
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/sort.h>

#if THRUST_MAJOR_VERSION >= 3
// These left with CUDA 13.
namespace thrust {
template <class Argument, class Result> struct unary_function {
  using argument_type = Argument;
  using result_type = Result;
};
template <class First, class Second, class Result> struct binary_function {
  using first_argument_type = First;
  using second_argument_type = Second;
  using result_type = Result;
};
template <class T> struct identity {
  __host__ __device__ const T &operator()(const T &) const;
};
} // namespace thrust
#endif
#endif
