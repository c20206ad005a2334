// For files that use cooperative groups or libcu++.
#pragma once

#if __has_include(<cooperative_groups/reduce.h>) && __has_include(<nv/target>)
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#endif
