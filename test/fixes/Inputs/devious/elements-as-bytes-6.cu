/// At the call, the allocation's type name means another type, which agrees with it in the default build only.
/// Build: EXACT_SUMS
/// Right: memory, 0, n ==> memory, 0, n * sizeof(storage::scalar)
#include <cuda_runtime.h>

#include "probe.h"

namespace storage {
typedef float scalar;
static void *reserve(int n) {
  scalar *memory;
  cudaMalloc(&memory, n * sizeof(scalar));
  return memory;
}
} // namespace storage

namespace sums {
#ifdef EXACT_SUMS
typedef double scalar;
#else
typedef float scalar;
#endif
static void start(int n) {
  void *memory = storage::reserve(n);
  cudaMemset(memory, 0, n);
  note(sizeof(scalar));
}
} // namespace sums

int main() {
  sums::start(input(10));
  return 0;
}
