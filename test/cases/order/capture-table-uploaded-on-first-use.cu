// A lookup table is uploaded on its first use, which happens inside a recording scope.
#include <cuda_runtime.h>
#include <cstdlib>

#define TRY(call) do { if ((call) != cudaSuccess) std::exit(2); } while (0)

__global__ void lookUp(int *out, const int *table) { out[threadIdx.x] = table[threadIdx.x % 4]; }

class Table {
public:
  Table() { TRY(cudaMalloc(&device_, sizeof host_)); }
  const int *onDevice() {
    if (dirty_) {
      TRY(cudaMemcpy(device_, host_, sizeof host_, cudaMemcpyHostToDevice)); // BUG(cuda-capture-unsafe-copy)
      dirty_ = false;
    }
    return device_;
  }
private:
  int host_[4] = {2, 3, 5, 7};
  int *device_;
  bool dirty_ = true;
};

class Recording {
public:
  Recording(cudaStream_t stream, cudaGraph_t &graph) : stream_(stream), graph_(graph) {
    TRY(cudaStreamBeginCapture(stream_, cudaStreamCaptureModeGlobal));
  }
  ~Recording() { TRY(cudaStreamEndCapture(stream_, &graph_)); }
private:
  cudaStream_t stream_;
  cudaGraph_t &graph_;
};

int main() {
  Table table;
  int *out, got[8];
  cudaStream_t stream;
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t exec;
  TRY(cudaStreamCreate(&stream));
  TRY(cudaMalloc(&out, sizeof got));
#ifdef FIXED
  table.onDevice();
#endif
  {
    Recording recording(stream, graph);
    const int *entries = table.onDevice();
    lookUp<<<1, 8, 0, stream>>>(out, entries);
  }
  TRY(cudaGraphInstantiate(&exec, graph, 0));
  TRY(cudaGraphLaunch(exec, stream));
  TRY(cudaStreamSynchronize(stream));
  TRY(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
  return got[0] == 2 && got[7] == 7 ? 0 : 1;
}
