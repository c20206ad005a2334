/// In C, a struct's name needs its keyword; the bare name is a variable here.
/// Easy
/// Right: 0, n) ==> 0, n * sizeof(struct body))
#include <cuda_runtime.h>

#include "probe.h"

struct body {
  float mass, x, y;
};

int main(void) {
  int n = input(9), body = 3;
  struct body *bodies;
  cudaMalloc((void **)&bodies, n * sizeof(struct body));
  cudaMemset(bodies, 0, n);
  note(body);
  return 0;
}
