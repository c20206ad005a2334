/// The size also goes through an alignment helper, to place the next record of a staging area.
/// Right: length = n; ==> length = n * sizeof(float);
#include <cuda_runtime.h>

#include "probe.h"

static size_t alignUp(size_t bytes, size_t to) { return (bytes + to - 1) / to * to; }

struct Staging {
  unsigned char bytes[1024] = {};
  size_t used = 0;

  unsigned char *take(size_t size) {
    unsigned char *start = bytes + used;
    used += alignUp(size, 64);
    return start;
  }
};

int main() {
  size_t n = input(30);
  float *loss;
  int *step;
  cudaMalloc(&loss, n * sizeof(float));
  cudaMalloc(&step, sizeof(int));

  Staging staging;
  size_t length = n;
  unsigned char *record = staging.take(length);
  cudaMemcpy(record, loss, length, cudaMemcpyDeviceToHost);
  cudaMemcpy(staging.take(sizeof(int)), step, sizeof(int), cudaMemcpyDeviceToHost);
  show(staging.bytes, staging.used);
  return 0;
}
