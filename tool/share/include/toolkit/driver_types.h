// Gives the toolkit's types back the fields and values that it took from them.
#pragma once

#if __CUDA_TIDY_TOOLKIT__ >= 13000
#define totalConstMem                                                          \
  totalConstMem;                                                               \
  int clockRate, memoryClockRate, computeMode, deviceOverlap,                  \
      kernelExecTimeoutEnabled, maxTexture1DLinear,                            \
      singleToDoublePrecisionPerfRatio, cooperativeMultiDeviceLaunch
#endif
#define hostPointer                                                            \
  hostPointer;                                                                 \
  enum cudaMemoryType memoryType;                                              \
  int isManaged
#include_next <driver_types.h>
#undef hostPointer
#undef totalConstMem

#if __CUDA_TIDY_TOOLKIT__ >= 13000
#define cudaDevAttrCooperativeMultiDeviceLaunch ((enum cudaDeviceAttr)96)
#define cudaDevAttrMaxTimelineSemaphoreInteropSupported                        \
  cudaDevAttrTimelineSemaphoreInteropSupported
#endif
