// Clang 19 and older sources include this header, which CUDA 13 no longer has.
#pragma once

// Before 21, Clang cannot parse the toolkit's surface functions.
#if __clang_major__ < 21
#define CUDA_TIDY_SURFACE(Shape, ...)                                          \
  template <class T>                                                           \
  __device__ void Shape##write(T, cudaSurfaceObject_t, __VA_ARGS__,            \
                               cudaSurfaceBoundaryMode =                       \
                                   cudaBoundaryModeTrap);                      \
  template <class T>                                                           \
  __device__ void Shape##read(T *, cudaSurfaceObject_t, __VA_ARGS__,           \
                              cudaSurfaceBoundaryMode = cudaBoundaryModeTrap); \
  template <class T>                                                           \
  __device__ T Shape##read(cudaSurfaceObject_t, __VA_ARGS__,                   \
                           cudaSurfaceBoundaryMode = cudaBoundaryModeTrap);
CUDA_TIDY_SURFACE(surf1D, int x)
CUDA_TIDY_SURFACE(surf2D, int x, int y)
CUDA_TIDY_SURFACE(surf3D, int x, int y, int z)
CUDA_TIDY_SURFACE(surf1DLayered, int x, int layer)
CUDA_TIDY_SURFACE(surf2DLayered, int x, int y, int layer)
CUDA_TIDY_SURFACE(surfCubemap, int x, int y, int face)
CUDA_TIDY_SURFACE(surfCubemapLayered, int x, int y, int layerFace)
#undef CUDA_TIDY_SURFACE
#endif
