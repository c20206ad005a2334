// Each stage of a recorded pipeline uploads its settings before its kernel.
#include <cuda_runtime.h>
#include <cstdlib>

#define TRY(call) do { if ((call) != cudaSuccess) std::exit(2); } while (0)

struct Settings { int multiplier, addend; };

__global__ void stage(int *value, const Settings *settings) {
  *value = *value * settings->multiplier + settings->addend;
}

int main() {
  constexpr int stages = 3;
  Settings *host, *device;
  int *value;
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  TRY(cudaStreamCreate(&stream));
  TRY(cudaMallocHost(&host, stages * sizeof(Settings)));
  TRY(cudaMalloc(&device, sizeof(Settings)));
  TRY(cudaMalloc(&value, sizeof(int)));
  TRY(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  TRY(cudaMemsetAsync(value, 0, sizeof(int), stream));
  for (int s = 0; s < stages; ++s) {
#ifdef FIXED
    Settings *current = host + s;
#else
    Settings *current = host;
#endif
    *current = Settings{10, s + 1}; // BUG(cuda-async-lifetime)
    TRY(cudaMemcpyAsync(device, current, sizeof(Settings), cudaMemcpyHostToDevice, stream));
    stage<<<1, 1, 0, stream>>>(value, device);
  }
  TRY(cudaStreamEndCapture(stream, &graph));
  TRY(cudaGraphInstantiate(&exec, graph, 0));
  TRY(cudaGraphLaunch(exec, stream));
  TRY(cudaStreamSynchronize(stream));
  int got = 0;
  TRY(cudaMemcpy(&got, value, sizeof got, cudaMemcpyDeviceToHost));
  return got == 123 ? 0 : 1;
}
