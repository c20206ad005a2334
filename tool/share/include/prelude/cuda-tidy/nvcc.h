// What nvcc supplies to every file, and Clang does not.
#pragma once

// Clang's wrapper brings in a header of cuRAND's, with these everyday names.
#pragma push_macro("LARGE_SIZE")
#pragma push_macro("MEXP")
#pragma push_macro("THREAD_NUM")
#include <__clang_cuda_runtime_wrapper.h>
#pragma pop_macro("LARGE_SIZE")
#pragma pop_macro("MEXP")
#pragma pop_macro("THREAD_NUM")

#define __CUDACC_VER_MAJOR__ (CUDA_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDA_VERSION % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0

#include <assert.h>
#include <math.h>
#include <time.h>

#ifndef __grid_constant__
#define __grid_constant__
#endif

// Clang lacks some of these, or some of their types.
template <class T> __device__ T __ldca(const T *);
template <class T> __device__ T __ldcg(const T *);
template <class T> __device__ T __ldcs(const T *);
template <class T> __device__ T __ldcv(const T *);
template <class T> __device__ T __ldlu(const T *);
template <class T, class Value> __device__ void __stcg(T *, Value);
template <class T, class Value> __device__ void __stcs(T *, Value);
template <class T, class Value> __device__ void __stwb(T *, Value);
template <class T, class Value> __device__ void __stwt(T *, Value);
template <class = void> __device__ float __tanhf(float);

// Until CUDA 12, a kernel could wait for its children.
__device__ cudaError_t cudaDeviceSynchronize();

// Clang has these for the device alone.
#define CUDA_TIDY_ORDER(Result, Left, Right)                                   \
  __host__ Result min(Left, Right);                                            \
  __host__ Result max(Left, Right);
#define CUDA_TIDY_INTEGERS(Signed)                                             \
  CUDA_TIDY_ORDER(Signed, Signed, Signed)                                      \
  CUDA_TIDY_ORDER(unsigned Signed, unsigned Signed, unsigned Signed)           \
  CUDA_TIDY_ORDER(unsigned Signed, Signed, unsigned Signed)                    \
  CUDA_TIDY_ORDER(unsigned Signed, unsigned Signed, Signed)
CUDA_TIDY_INTEGERS(int)
CUDA_TIDY_INTEGERS(long)
CUDA_TIDY_INTEGERS(long long)
CUDA_TIDY_ORDER(float, float, float)
CUDA_TIDY_ORDER(double, double, double)
CUDA_TIDY_ORDER(double, float, double)
CUDA_TIDY_ORDER(double, double, float)
#undef CUDA_TIDY_INTEGERS
#undef CUDA_TIDY_ORDER

__host__ unsigned umin(unsigned, unsigned);
__host__ unsigned umax(unsigned, unsigned);
__host__ long long llmin(long long, long long);
__host__ long long llmax(long long, long long);
__host__ unsigned long long ullmin(unsigned long long, unsigned long long);
__host__ unsigned long long ullmax(unsigned long long, unsigned long long);
