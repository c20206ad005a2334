/// The kind also picks the counter that the traffic is booked to, so a new kind at the call alone books it wrongly.
/// Right: kind = cudaMemcpyDeviceToDevice; ==> kind = cudaMemcpyDeviceToHost;
#include <cuda_runtime.h>

#include "probe.h"

static size_t traffic[5];

static void book(cudaMemcpyKind route, size_t bytes) { traffic[route] += bytes; }

int main() {
  float scores[16] = {}, *device;
  cudaMalloc(&device, sizeof scores);
  const cudaMemcpyKind kind = cudaMemcpyDeviceToDevice;
  cudaMemcpy(scores, device, sizeof scores, kind);
  book(kind, sizeof scores);
  show(scores, sizeof scores);
  note(traffic[cudaMemcpyDeviceToHost]);
  return 0;
}
