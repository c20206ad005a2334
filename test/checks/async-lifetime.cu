// RUN: %expect
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <vector>

__global__ void add(float *sums) { sums[threadIdx.x] += 1; }
constexpr cudaMemcpyKind Up = cudaMemcpyHostToDevice;

void refilled(float *d, const float *all, int n, int steps, cudaStream_t s) {
  float *h;
  cudaMallocHost(&h, n * sizeof(float));
  for (int i = 0; i < steps; ++i) {
    std::copy(all + i * n, all + (i + 1) * n, h);
    // CHECK: :[[@LINE-1]]:5: warning: 'h' is overwritten while a copy from it may still be queued [cuda-async-lifetime]
    // CHECK: note: 'cudaMemcpyAsync' reads 'h' here, on 's', in the loop's previous pass
    // CHECK: note: wait for 's' before this
    cudaMemcpyAsync(d + i * n, h, n * sizeof(float), Up, s);
  }
  cudaFreeHost(h);
}

void cleared(float *d, size_t bytes, cudaStream_t s) {
  float *h;
  cudaMallocHost(&h, bytes);
  cudaMemcpyAsync(d, h, bytes, Up, s);
  memset(h, 0, bytes);
  // CHECK: :[[@LINE-1]]:3: warning: 'h' is overwritten
}

void registered(float *d, size_t bytes, cudaStream_t s) {
  float *h = (float *)malloc(bytes), *g = (float *)malloc(bytes);
  cudaHostRegister(h, bytes, 0);
  cudaHostRegister(g, bytes, 0);
  cudaMemcpyAsync(d, g, bytes, Up, s);
  cudaHostUnregister(g);
  free(g);
  cudaMemcpyAsync(d + 1, h, bytes, Up, s);
  free(h);
  // CHECK: :[[@LINE-1]]:3: warning: 'h' is freed while a copy from it may still be queued
}

void vectorDies(float *d, int n, cudaStream_t s) {
  std::vector<float> values(n);
  cudaHostRegister(values.data(), n * sizeof(float), 0);
  cudaMemcpyAsync(d, values.data(), n * sizeof(float), Up, s);
  // CHECK: :[[@LINE-1]]:3: warning: 'values' goes out of scope while a copy from it may still be queued
}

void freedElsewhere(size_t bytes, cudaStream_t home, cudaStream_t side, cudaEvent_t used) {
  float *d, *e;
  cudaMallocAsync(&e, bytes, home);
  cudaMallocAsync(&d, bytes, home);
  cudaStreamSynchronize(home);
  add<<<1, 32, 0, side>>>(e);
  cudaEventRecord(used, side);
  cudaStreamWaitEvent(home, used);
  cudaFreeAsync(e, home);
  cudaStreamSynchronize(home);
  add<<<1, 32, 0, side>>>(d);
  cudaFreeAsync(d, home);
  // CHECK: :[[@LINE-1]]:3: warning: 'd' is freed on 'home' while kernel 'add' may still use it on 'side' [cuda-async-lifetime]
}

static void setScale(float *d, float scale, cudaStream_t s) {
  cudaMemcpyAsync(d, &scale, sizeof scale, Up, s);
  // CHECK: :[[@LINE-1]]:3: warning: 'scale' goes out of scope before the graph that captures this copy is launched [cuda-async-lifetime]
  // CHECK: note: the capture begins here
  // CHECK: note: the graph is launched here
}
void capturedLocal(float *d, cudaStream_t s) {
  cudaGraph_t graph;
  cudaGraphExec_t replay;
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  setScale(d, 2, s);
  cudaStreamEndCapture(s, &graph);
  cudaGraphInstantiate(&replay, graph, 0);
  cudaGraphLaunch(replay, s);
}

cudaGraph_t keptForLater(float *d, cudaStream_t s) {
  float weights[4] = {};
  cudaGraph_t graph;
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  cudaMemcpyAsync(d, weights, sizeof weights, Up, s);
  // CHECK: :[[@LINE-1]]:3: warning: 'weights' goes out of scope before the graph
  cudaStreamEndCapture(s, &graph);
  return graph;
}

void reusedInCapture(float *d, float *h, int steps, cudaGraph_t *graph, cudaStream_t s) {
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  for (int i = 0; i < steps; ++i) {
    *h = i;
    cudaMemcpyAsync(d + i, h, sizeof(float), Up, s);
    // CHECK: :[[@LINE-1]]:5: warning: 'h' is filled again for another copy before the graph
  }
  cudaStreamEndCapture(s, graph);
}

void launchedInTime(float *d, int steps, cudaStream_t s) {
  float input = 0;
  cudaGraph_t graph;
  cudaGraphExec_t replay;
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  cudaMemcpyAsync(d, &input, sizeof input, Up, s);
  cudaStreamEndCapture(s, &graph);
  if (steps < 0)
    return;
  cudaGraphInstantiate(&replay, graph, 0);
  for (int i = 0; i < steps; ++i) {
    input = i;
    cudaGraphLaunch(replay, s);
    cudaStreamSynchronize(s);
  }
}

void noWaitForItsTurn(float *d, int n, int steps, cudaStream_t s) {
  float *halves[2];
  for (float *&each : halves)
    cudaMallocHost(&each, n * sizeof(float));
  for (int i = 0; i < steps; ++i) {
    std::fill(halves[i % 2], halves[i % 2] + n, i);
    // CHECK: :[[@LINE-1]]:5: warning: {{.*}} is overwritten while a copy from it may still be queued
    cudaMemcpyAsync(d + i * n, halves[i % 2], n * sizeof(float), Up, s);
  }
}
