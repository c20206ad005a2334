/// The record is two words here and three in the other build, so the sizeof cannot just go.
/// Build: TAGGED
/// Right: 7, n * sizeof(Entry)) ==> 7, n * sizeof(Entry) / 4)
#include <cuda.h>
#include <cuda_runtime.h>

#include "probe.h"

struct Entry {
  unsigned key, value;
#ifdef TAGGED
  unsigned tag;
#endif
};

int main() {
  size_t n = input(10);
  Entry *table;
  cudaMalloc(&table, n * sizeof(Entry));
  cuMemsetD32((CUdeviceptr)table, 7, n * sizeof(Entry));
  return 0;
}
