// A probe downloads a value with a blocking copy, but leaves early while its stream is being captured.
#include <cuda_runtime.h>
#include <cstdlib>
#include <vector>

#define TRY(call) do { if ((call) != cudaSuccess) std::exit(2); } while (0)

__global__ void tick(int *counter) { ++*counter; }

static bool capturing(cudaStream_t stream) {
  cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  TRY(cudaStreamIsCapturing(stream, &status));
  return status != cudaStreamCaptureStatusNone;
}

struct Probe {
  std::vector<int> seen;
  void sample(const int *device, cudaStream_t stream) {
    if (capturing(stream)) return;
    int value;
    TRY(cudaStreamSynchronize(stream));
    TRY(cudaMemcpy(&value, device, sizeof value, cudaMemcpyDeviceToHost));
    seen.push_back(value);
  }
};

static void forward(int *counter, Probe &probe, cudaStream_t stream) {
  tick<<<1, 1, 0, stream>>>(counter);
  probe.sample(counter, stream);
}

int main() {
  Probe probe;
  int *counter;
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  TRY(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  TRY(cudaMalloc(&counter, sizeof(int)));
  TRY(cudaMemsetAsync(counter, 0, sizeof(int), stream));
  forward(counter, probe, stream);
  TRY(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  forward(counter, probe, stream);
  TRY(cudaStreamEndCapture(stream, &graph));
  TRY(cudaGraphInstantiate(&exec, graph, 0));
  TRY(cudaGraphLaunch(exec, stream));
  forward(counter, probe, stream);
  return probe.seen == std::vector<int>{1, 3} ? 0 : 1;
}
