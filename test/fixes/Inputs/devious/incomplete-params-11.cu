/// The short memset starts at a wrapper whose first member is the job; clearing the whole wrapper erases its retries.
/// Right: sizeof(&request)); ==> sizeof(request.job));
#include <cuda_runtime.h>
#include <string.h>

#include "probe.h"

struct Request {
  cudaMemcpy3DParms job;
  int attemptsLeft = 3;
};

int main() {
  float host[4 * 6];
  fill(host, sizeof host);
  cudaPitchedPtr device;
  cudaExtent size = make_cudaExtent(6 * sizeof(float), 4, 1);
  cudaMalloc3D(&device, size);

  Request request;
  memset((void *)&request, 0, sizeof(&request));
  request.job.srcPtr = make_cudaPitchedPtr(host, 6 * sizeof(float), 6, 4);
  request.job.dstPtr = device;
  request.job.extent = size;
  request.job.kind = cudaMemcpyHostToDevice;
  while (request.attemptsLeft > 0 && cudaMemcpy3D(&request.job) != cudaSuccess)
    --request.attemptsLeft;
  note(request.attemptsLeft);
  return 0;
}
