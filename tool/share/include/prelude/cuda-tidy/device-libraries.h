// For files that use one of the toolkit's large headers.
#pragma once

#if __has_include(<cooperative_groups/reduce.h>) && __has_include(<nv/target>)
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <mma.h>
#endif
