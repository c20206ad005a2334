// For files that use 16-bit floating point, as the math libraries do.
#pragma once

#if __has_include(<cuda_bf16.h>) && __has_include(<nv/target>)
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#endif
