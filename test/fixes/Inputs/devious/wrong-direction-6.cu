/// The kind is a default member initializer, and is also what an upload in another file relies on.
/// Right: Mover mover; ==> Mover mover{cudaMemcpyDeviceToDevice};
#include <cuda_runtime.h>

#include "probe.h"
#include "wrong-direction-6.h"

int main() {
  float *front, *back;
  cudaMalloc(&front, 6 * sizeof(float));
  cudaMalloc(&back, 6 * sizeof(float));
  seed(front);
  Mover mover;
  mover.move(back, front, 6 * sizeof(float));
  return 0;
}
