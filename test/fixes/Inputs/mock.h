// Comes first in every host build. The types are CUDA's own; mock.cpp defines the calls.
#include <cuda_runtime.h>
#include <stdlib.h>
#include <string.h>

#include "probe.h"

#ifdef __cplusplus
extern uint3 threadIdx, blockIdx;
extern dim3 blockDim, gridDim;

namespace mock {
// `kernel<<<grid, block>>>(...)` becomes `for (Launch launch(grid, block); launch.next();) kernel(...)`.
class Launch {
public:
  Launch(dim3 grid, dim3 block);
  bool next();

private:
  unsigned thread = 0;
};

// Runs one of the programs that share an executable, in a process of its own.
void run(int (*program)());
} // namespace mock
#endif
