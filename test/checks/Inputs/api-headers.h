// The headers whose declarations the API table is held against.
#ifdef WITH_HIP
#include <hip/hip_runtime_api.h>
#else
#include <cuda.h>
#include <cuda_runtime_api.h>
#if __has_include(<cublas_v2.h>)
#include <cublas_v2.h>
#endif
#if __has_include(<cufft.h>)
#include <cufft.h>
#endif
#if __has_include(<curand.h>)
#include <curand.h>
#endif
#if __has_include(<nccl.h>)
#include <nccl.h>
#endif
#if __has_include(<nppi_support_functions.h>)
#include <nppi_support_functions.h>
#endif
#endif
#include <malloc.h>
#include <stdlib.h>
