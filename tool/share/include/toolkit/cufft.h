// The toolkit's header, with the results that CUDA 13 took from it.
#pragma once

#include_next <cufft.h>
#include <driver_types.h>

#if CUFFT_VER_MAJOR >= 12
#define CUFFT_INCOMPLETE_PARAMETER_LIST ((cufftResult)0xA)
#define CUFFT_PARSE_ERROR ((cufftResult)0xC)
#define CUFFT_LICENSE_ERROR ((cufftResult)0xF)
#endif
