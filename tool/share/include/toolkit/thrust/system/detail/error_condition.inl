// The toolkit's header, which only bodies use; see cuda-tidy/no-bodies.h.
#ifndef __CUDA_TIDY_NO_BODIES__
#include_next <thrust/system/detail/error_condition.inl>
#endif
