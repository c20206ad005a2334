// Mistakes in calls whose witnesses need more than the call: a peer copy takes
// only device memory, and an update needs a node that fits its symbol.
#include <cuda.h>
#include <cuda_runtime.h>

__device__ float table[64];

void peer(float *to, const float *from, int n) {
  cudaMemset(to, 0, n * sizeof(float));
  cudaMemcpyPeer(to, 0, from, 0, n);
}

void peerOnStream(float *to, int n, cudaStream_t stream) {
  float *from;
  cudaMalloc(&from, n * sizeof(float));
  cudaMemcpyPeerAsync(to, 0, from, 0, n, stream);
}

void peerThroughDriver(CUdeviceptr from, CUcontext context, int n) {
  CUdeviceptr to;
  cuMemAlloc(&to, n * sizeof(float));
  cuMemcpyPeer(to, context, from, context, n);
}

void peerVolume(cudaPitchedPtr from, int w, int h) {
  cudaMemcpy3DPeerParms copy = {};
  cudaMalloc3D(&copy.dstPtr, make_cudaExtent(w * sizeof(float), h, 2));
  copy.srcPtr = from;
  copy.extent = make_cudaExtent(w, h, 2);
  cudaMemcpy3DPeer(&copy);
}

void addUpload(cudaGraph_t graph, cudaGraphNode_t *node, const float *host) {
  cudaGraphAddMemcpyNodeToSymbol(node, graph, nullptr, 0, table, host, 64, 0, cudaMemcpyHostToDevice);
}

void addDownload(cudaGraph_t graph, cudaGraphNode_t *node, float *host) {
  cudaGraphAddMemcpyNodeFromSymbol(node, graph, nullptr, 0, host, table, 128 * sizeof(float), 0, cudaMemcpyDeviceToHost);
}

void setUpload(cudaGraphNode_t node, const float *host) {
  cudaGraphMemcpyNodeSetParamsToSymbol(node, table, host, 128 * sizeof(float), 0, cudaMemcpyHostToDevice);
}

void setDownload(cudaGraphNode_t node, float *host) {
  cudaGraphMemcpyNodeSetParamsFromSymbol(node, host, table, 64, 0, cudaMemcpyDeviceToHost);
}

void updateUpload(cudaGraphExec_t graph, cudaGraphNode_t node, const float *host) {
  cudaGraphExecMemcpyNodeSetParamsToSymbol(graph, node, table, host, 64, 0, cudaMemcpyHostToDevice);
}

void updateDownload(cudaGraphExec_t graph, cudaGraphNode_t node, float *host) {
  cudaGraphExecMemcpyNodeSetParamsFromSymbol(graph, node, host, table, 128 * sizeof(float), 0, cudaMemcpyDeviceToHost);
}
