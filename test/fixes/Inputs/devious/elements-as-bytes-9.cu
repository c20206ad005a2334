/// A debugging build reaches the variable by pasting its name together.
/// Build: AUDIT
/// Right: 0, edge_count ==> 0, edge_count * sizeof(float)
#include <cuda_runtime.h>

#include "probe.h"

#ifdef AUDIT
#define AUDITED(what) note(what##_count)
#else
#define AUDITED(what)
#endif

int main() {
  int n = input(14);
  float *lengths;
  cudaMalloc(&lengths, n * sizeof(float));
  size_t edge_count = n;
  cudaMemset(lengths, 0, edge_count);
  AUDITED(edge);
  return 0;
}
