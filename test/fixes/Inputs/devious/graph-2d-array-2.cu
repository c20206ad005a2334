/// The depth has a statement of its own, among other zeros that must stay.
/// Easy
/// Right: depth = 0 ==> depth = 1
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  size_t w = input(6), h = input(4);
  int *host = new int[w * h];
  fill(host, w * h * sizeof(int));
  cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
  cudaMemcpy3DParms job = {0};
  cudaMallocArray(&job.dstArray, &format, w, h, 0);
  job.srcPtr = make_cudaPitchedPtr(host, w * sizeof(int), w, h);
  job.dstPos = make_cudaPos(0, 0, 0);
  job.extent.width = w, job.extent.height = h, job.extent.depth = 0;
  job.kind = cudaMemcpyHostToDevice;
  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaGraphCreate(&graph, 0);
  cudaGraphAddMemcpyNode(&node, graph, 0, 0, &job);
  return 0;
}
