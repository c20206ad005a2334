/// In another build the element has 12 bytes, which do not divide a pitch.
/// Build: THREE_D
/// Right: wind[blockIdx.x * pitch + threadIdx.x] ==> ((Velocity *)((char *)wind + blockIdx.x * pitch))[threadIdx.x]
#include <cuda_runtime.h>

#include "probe.h"

#ifdef THREE_D
typedef float3 Velocity;
#else
typedef float2 Velocity;
#endif

static __global__ void calm(Velocity *wind, size_t pitch) { wind[blockIdx.x * pitch + threadIdx.x].x = 0; }

int main() {
  int w = input(8), h = input(4);
  Velocity *wind;
  size_t pitch;
  cudaMallocPitch(&wind, &pitch, w * sizeof(Velocity), h);
  calm<<<h, w>>>(wind, pitch);
  return 0;
}
