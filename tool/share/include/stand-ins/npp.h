// Stands in for the types and allocators of NPP, which is installed apart from
// the toolkit.
#pragma once

#include <cuda_runtime.h>

typedef unsigned char Npp8u;
typedef signed char Npp8s;
typedef unsigned short Npp16u;
typedef short Npp16s;
typedef unsigned Npp32u;
typedef int Npp32s;
typedef float Npp32f;
typedef double Npp64f;
typedef enum { NPP_NO_ERROR = 0, NPP_SUCCESS = 0 } NppStatus;
typedef struct {
  int x, y;
} NppiPoint;
typedef struct {
  int width, height;
} NppiSize;
typedef struct {
  int x, y, width, height;
} NppiRect;
typedef struct {
  Npp16s re, im;
} Npp16sc;
typedef struct {
  Npp32s re, im;
} Npp32sc;
typedef struct {
  Npp32f re, im;
} Npp32fc;
typedef struct {
  cudaStream_t hStream;
  int nCudaDeviceId, nMultiProcessorCount, nMaxThreadsPerMultiProcessor,
      nMaxThreadsPerBlock;
  size_t nSharedMemPerBlock;
  int nCudaDevAttrComputeCapabilityMajor, nCudaDevAttrComputeCapabilityMinor;
  unsigned nStreamFlags;
} NppStreamContext;

#define CUDA_TIDY_ALLOCATORS(Sample)                                           \
  Npp##Sample *nppiMalloc_##Sample##_C1(int, int, int *);                      \
  Npp##Sample *nppiMalloc_##Sample##_C2(int, int, int *);                      \
  Npp##Sample *nppiMalloc_##Sample##_C3(int, int, int *);                      \
  Npp##Sample *nppiMalloc_##Sample##_C4(int, int, int *);                      \
  Npp##Sample *nppsMalloc_##Sample(size_t);
CUDA_TIDY_ALLOCATORS(8u)
CUDA_TIDY_ALLOCATORS(16u)
CUDA_TIDY_ALLOCATORS(16s)
CUDA_TIDY_ALLOCATORS(16sc)
CUDA_TIDY_ALLOCATORS(32s)
CUDA_TIDY_ALLOCATORS(32sc)
CUDA_TIDY_ALLOCATORS(32f)
CUDA_TIDY_ALLOCATORS(32fc)
#undef CUDA_TIDY_ALLOCATORS
Npp32u *nppsMalloc_32u(size_t);
Npp64f *nppsMalloc_64f(size_t);
void nppiFree(void *);
void nppsFree(void *);
