/// The node's extent is read again afterwards, to allocate a second 2D array.
/// Right: make_cudaExtent(w, h, 0) ==> make_cudaExtent(w, h, 1)
/// Right: &format, job.extent ==> &format, make_cudaExtent(w, h, 0)
#include <cuda_runtime.h>

#include "probe.h"

int main() {
  size_t w = input(6), h = input(4);
  float *host = new float[w * h];
  fill(host, w * h * sizeof(float));
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMemcpy3DParms job = {};
  cudaMallocArray(&job.dstArray, &format, w, h);
  job.srcPtr = make_cudaPitchedPtr(host, w * sizeof(float), w, h);
  job.extent = make_cudaExtent(w, h, 0);
  job.kind = cudaMemcpyHostToDevice;
  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaGraphCreate(&graph, 0);
  cudaGraphAddMemcpyNode(&node, graph, nullptr, 0, &job);
  cudaArray_t result;
  cudaMalloc3DArray(&result, &format, job.extent);
  return 0;
}
