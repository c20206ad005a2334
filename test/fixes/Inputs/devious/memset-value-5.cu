/// The sizeof really is the value, for a header's 4-byte field, so an exchange would fill the header with fours.
/// Right: cudaMemset(header, sizeof(Record), 4); ==> cuMemsetD32((CUdeviceptr)header, sizeof(Record), 1);
#include <cuda.h>
#include <cuda_runtime.h>

#include "probe.h"

struct Record {
  float position[3];
  int id;
};

// The header's first word is the size of a record.
static __global__ void locate(unsigned *header) { header[1 + threadIdx.x] = threadIdx.x * header[0]; }

int main() {
  unsigned *header;
  cudaMalloc(&header, 8 * sizeof(unsigned));
  cudaMemset(header, sizeof(Record), 4);
  locate<<<1, 7>>>(header);
  return 0;
}
