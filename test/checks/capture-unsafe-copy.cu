// RUN: %expect

__global__ void add(float *sums) { sums[threadIdx.x] += 1; }
constexpr cudaStreamCaptureMode Global = cudaStreamCaptureModeGlobal;

void lost(float *d, float *h, size_t bytes, cudaGraph_t *graph) {
  cudaStream_t s;
  cudaStreamCreate(&s);
  cudaMemset(d, 0, bytes);
  cudaStreamBeginCapture(s, Global);
  cudaMemcpy(d, h, bytes, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: during a capture, 'cudaMemcpy' uses the default stream, so it fails and the capture is lost [cuda-capture-unsafe-copy]
  // CHECK: :[[@LINE-3]]:3: note: 's' begins to capture here
  // FIXED: cudaMemcpy(d, h, bytes, cudaMemcpyHostToDevice);
  add<<<1, 32, 0, s>>>(d);
  cudaStreamEndCapture(s, graph);
  cudaMemcpy(h, d, bytes, cudaMemcpyDeviceToHost);
}

static void reset(float *d, size_t bytes) { cudaMemsetAsync(d, 0, bytes); }
// CHECK: :[[@LINE-1]]:45: warning: during a capture, 'cudaMemsetAsync' uses the default stream, so it runs once and is missing from the graph
// CHECK: :[[@LINE+5]]:3: note: this call leads to it
void missing(float *d, size_t bytes, cudaGraph_t *graph) {
  cudaStream_t s;
  cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking);
  cudaStreamBeginCapture(s, Global);
  reset(d, bytes);
  add<<<1, 32, 0, s>>>(d);
  cudaStreamEndCapture(s, graph);
}

void notJoined(float *d, float *other, size_t bytes, cudaGraph_t *graph, cudaStream_t s, cudaStream_t side) {
  cudaStreamBeginCapture(s, Global);
  cudaMemsetAsync(other, 0, bytes, side);
  cudaMemsetAsync(d, 0, bytes, side);
  // CHECK: :[[@LINE-1]]:3: warning: during a capture, 'cudaMemsetAsync' uses 'side', which has not joined it
  add<<<1, 32, 0, s>>>(d);
  cudaStreamEndCapture(s, graph);
}

void joined(float *d, size_t bytes, cudaGraph_t *graph, cudaStream_t s, cudaStream_t side, cudaEvent_t fork,
            cudaEvent_t join) {
  cudaStreamBeginCapture(s, Global);
  cudaEventRecord(fork, s);
  cudaStreamWaitEvent(side, fork);
  cudaMemsetAsync(d, 0, bytes, side);
  cudaEventRecord(join, side);
  cudaStreamWaitEvent(s, join);
  add<<<1, 32, 0, s>>>(d);
  cudaStreamEndCapture(s, graph);
}

void asks(float *d, float *h, cudaGraph_t *graph, cudaStream_t s) {
  cudaStreamBeginCapture(s, Global);
  cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  cudaStreamIsCapturing(s, &status);
  if (status == cudaStreamCaptureStatusNone)
    cudaMemcpy(h, d, sizeof(float), cudaMemcpyDeviceToHost);
  cudaStreamEndCapture(s, graph);
}

void eitherOr(float *d, float *h, bool capture, cudaGraph_t *graph, cudaStream_t s) {
  if (capture)
    cudaStreamBeginCapture(s, Global);
  cudaMemsetAsync(d, 0, sizeof(float), s);
  if (!capture) {
    cudaStreamSynchronize(s);
    cudaMemcpy(h, d, sizeof(float), cudaMemcpyDeviceToHost);
  }
  if (capture)
    cudaStreamEndCapture(s, graph);
}

void loadedApart(float *d, float *h, size_t bytes, cudaGraph_t *graph, cudaStream_t s, cudaStream_t side) {
  cudaStreamBeginCapture(s, cudaStreamCaptureModeRelaxed);
  cudaMemcpyAsync(d, h, bytes, cudaMemcpyHostToDevice, side);
  add<<<1, 32, 0, s>>>(d);
  cudaStreamEndCapture(s, graph);
  cudaStreamSynchronize(side);
}

void awaitedByEvent(float *d, size_t bytes, cudaGraph_t *graph, cudaStream_t s, cudaStream_t side, cudaEvent_t done) {
  cudaStreamBeginCapture(s, cudaStreamCaptureModeRelaxed);
  cudaMemsetAsync(d, 0, bytes, side);
  cudaEventRecord(done, side);
  add<<<1, 32, 0, s>>>(d);
  cudaStreamEndCapture(s, graph);
  cudaEventSynchronize(done);
}

void awaitedAfterLaunch(float *d, size_t bytes, cudaStream_t s, cudaStream_t side) {
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  cudaStreamBeginCapture(s, Global);
  cudaMemsetAsync(d, 0, bytes, side);
  // CHECK: :[[@LINE-1]]:3: warning: during a capture, 'cudaMemsetAsync' uses 'side', which has not joined it
  add<<<1, 32, 0, s>>>(d);
  cudaStreamEndCapture(s, &graph);
  cudaGraphInstantiate(&exec, graph, 0);
  cudaGraphLaunch(exec, s);
  cudaStreamSynchronize(side);
}
