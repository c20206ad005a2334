/// The vector is a plain array in another build, where there is no data().
/// Build: NO_HEAP
/// Right: &bins, ==> &bins[0],
#include <cuda_runtime.h>
#include <vector>

#include "probe.h"

int main() {
#ifdef NO_HEAP
  int bins[16];
#else
  std::vector<int> bins(16);
#endif
  int *gpu;
  cudaMalloc(&gpu, 16 * sizeof(int));
  cudaMemcpy(&bins, gpu, 16 * sizeof(int), cudaMemcpyDeviceToHost);
  show(&bins[0], 16 * sizeof(int));
  return 0;
}
