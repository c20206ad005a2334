// REQUIRES: math-headers
// RUN: %expect
#include <algorithm>
#include <cstring>
#include <cublas_v2.h>
#include <cuda.h>
#include <vector>

__global__ void add(float *sums) { sums[threadIdx.x] += 1; }
__global__ void peek(float *to, float *from) { to[threadIdx.x] = from[threadIdx.x]; }
__global__ void unseen(float *sums);
constexpr cudaMemcpyKind Up = cudaMemcpyHostToDevice, Down = cudaMemcpyDeviceToHost;

void cleared(float *sums, size_t bytes, cudaStream_t s) {
  cudaMemset(sums, 0, bytes);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemset' uses 'sums' on the default stream, and nothing orders it with kernel 'add' on 's'; it works only if that is a blocking stream [cuda-missing-sync]
  // CHECK: :[[@LINE+3]]:3: note: kernel 'add' writes 'sums' here, on 's'
  // CHECK: note: queue this on 's', or wait between the two
  // FIXED: cudaMemsetAsync(sums, 0, bytes, s);
  add<<<1, 32, 0, s>>>(sums);
}

struct Solver {
  Solver() { cudaStreamCreateWithFlags(&queue, cudaStreamNonBlocking); }
  void step(size_t bytes) {
    cudaMemcpyAsync(next, last, bytes, cudaMemcpyDeviceToDevice);
    // CHECK: :[[@LINE-1]]:5: warning: 'cudaMemcpyAsync' uses 'next' on the default stream, and nothing orders it with kernel 'unseen' on 'queue' [cuda-missing-sync]
    // CHECK: note: that stream is made non-blocking here
    // FIXED: cudaMemcpyAsync(next, last, bytes, cudaMemcpyDeviceToDevice, queue);
    unseen<<<1, 32, 0, queue>>>(next);
  }

private:
  float *next, *last;
  cudaStream_t queue;
};

float fetched(float *sums, cudaStream_t s) {
  float total;
  add<<<1, 32, 0, s>>>(sums);
  cudaMemcpy(&total, sums, sizeof total, Down);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' uses 'sums' on the default stream
  // CHECK: note: queue this on 's' and then wait for that stream
  // FIXED: cudaMemcpy(&total, sums, sizeof total, Down);
  return total;
}

// The kernel before it needs the set where it is.
void shared(float *sums, size_t bytes, cudaStream_t s) {
  add<<<1, 32>>>(sums);
  cudaMemset(sums, 1, bytes);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemset' uses 'sums'
  // FIXED: cudaMemset(sums, 1, bytes);
  add<<<1, 32, 0, s>>>(sums);
}

void reassigned(float *sums, size_t bytes, cudaStream_t s, cudaStream_t other) {
  cudaMemset(sums, 2, bytes);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemset' uses 'sums'
  // FIXED: cudaMemset(sums, 2, bytes);
  s = other;
  add<<<1, 32, 0, s>>>(sums);
}

void besideOtherWork(float *flags, float *sums, size_t bytes, cudaStream_t s) {
  cudaMemsetAsync(flags, 3, bytes);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemsetAsync' runs on the default stream, and nothing orders it with the work on 's'
  // FIXED: cudaMemsetAsync(flags, 3, bytes, s);
  add<<<1, 32, 0, s>>>(sums);
}

void forwards(void *to, const void *from, size_t bytes, cudaStream_t stream) {
  cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpyAsync' runs on the default stream, and nothing orders it with the work on 'stream'
  // CHECK: note: the function is not seen to use this stream
}

static void zero(float *memory, size_t bytes) { cudaMemset(memory, 0, bytes); }
void throughWrapper(float *sums, size_t bytes, cudaStream_t s) {
  zero(sums, bytes);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemset' uses 'sums'
  add<<<1, 32, 0, s>>>(sums);
}

void driver(CUdeviceptr sums, CUdeviceptr kept, size_t bytes, CUstream s) {
  cuMemsetD8(sums, 0, bytes);
  // CHECK: :[[@LINE-1]]:3: warning: 'cuMemsetD8' uses 'sums'
  // FIXED: cuMemsetD8Async(sums, 0, bytes, s);
  cuMemcpyDtoDAsync(kept, sums, bytes, s);
}

float early(const float *d, cudaStream_t s, cudaStream_t other, cudaEvent_t stale) {
  float *h;
  cudaMallocHost(&h, 2 * sizeof(float));
  cudaEventRecord(stale, s);
  cudaMemcpyAsync(h, d, 2 * sizeof(float), Down, s);
  cudaStreamSynchronize(other);
  cudaEventSynchronize(stale);
  cudaStreamDestroy(s);
  float first = h[1];
  // CHECK: :[[@LINE-1]]:17: warning: 'h' is read before anything waits for the copy into it [cuda-missing-sync]
  // CHECK: note: 'cudaMemcpyAsync' writes 'h' here, on 's'
  // CHECK: note: wait for 's' before this
  return first + h[0];
}

#ifndef NDEBUG
#define DEBUG_WAIT(stream) cudaStreamSynchronize(stream)
#else
#define DEBUG_WAIT(stream)
#endif
void onlyWhenDebugging(float *to, const float *d, size_t bytes, cudaStream_t s) {
  float *h;
  cudaMallocHost(&h, bytes);
  cudaMemcpyAsync(h, d, bytes, Down, s);
  DEBUG_WAIT(s);
  memcpy(to, h, bytes);
  // CHECK: :[[@LINE-1]]:3: warning: 'h' is read before
  // CHECK: note: a build with NDEBUG lacks this wait
}

void twoStreams(float *d, float *h, size_t bytes, cudaStream_t copy, cudaStream_t compute) {
  cudaMemcpyAsync(d, h, bytes, Up, copy);
  add<<<1, 32, 0, compute>>>(d);
  // CHECK: :[[@LINE-1]]:3: warning: kernel 'add' uses 'd' on 'compute', and nothing orders it with 'cudaMemcpyAsync' on 'copy' [cuda-missing-sync]
  // CHECK: note: before this, make 'compute' wait for an event
}

void oneWayOnly(float *in, float *out, float *h, size_t bytes, int steps, cudaStream_t copy,
                cudaStream_t compute, cudaEvent_t arrived) {
  for (int i = 0; i < steps; ++i) {
    cudaMemcpyAsync(in, h, bytes, Up, copy);
    // CHECK: :[[@LINE-1]]:5: warning: 'cudaMemcpyAsync' uses 'in' on 'copy', and nothing orders it with kernel 'peek' on 'compute'
    // CHECK: note: kernel 'peek' reads 'in' here, on 'compute', in the loop's previous pass
    cudaEventRecord(arrived, copy);
    cudaStreamWaitEvent(compute, arrived);
    peek<<<1, 32, 0, compute>>>(out, in);
  }
}

float afterReplay(const float *d, cudaStream_t s) {
  float *h;
  cudaGraph_t graph;
  cudaGraphExec_t replay;
  cudaMallocHost(&h, sizeof(float));
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  cudaMemcpyAsync(h, d, sizeof(float), Down, s);
  cudaStreamEndCapture(s, &graph);
  cudaGraphInstantiate(&replay, graph, 0);
  cudaGraphLaunch(replay, s);
  return *h;
  // CHECK: :[[@LINE-1]]:10: warning: 'h' is read before
  // CHECK: note: the graph captured that here
}

static void zeroOn(float *memory, size_t bytes, cudaStream_t s = 0) { cudaMemsetAsync(memory, 0, bytes, s); }
void defaultArgument(float *sums, size_t bytes, cudaStream_t s) {
  zeroOn(sums, bytes);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemsetAsync' uses 'sums' on the default stream
  add<<<1, 32, 0, s>>>(sums);
}

void ranges(std::vector<float> &kept, const float *d, int n, cudaStream_t s) {
  float *h;
  cudaMallocHost(&h, n * sizeof(float));
  cudaMemcpyAsync(h, d, n * sizeof(float), Down, s);
  kept.assign(h, h + n);
  // CHECK: :[[@LINE-1]]:3: warning: 'h' is read before
  cudaStreamSynchronize(s);
  std::vector<float> own(n);
  cudaHostRegister(own.data(), n * sizeof(float), 0);
  cudaMemcpyAsync(own.data(), d, n * sizeof(float), Down, s);
  std::sort(own.begin(), own.end());
  // CHECK: :[[@LINE-1]]:13: warning: 'own' is read before
  cudaHostUnregister(own.data());
}

void library(cublasHandle_t blas, float *d, int n, float scale, cudaStream_t s, cudaStream_t side) {
  cublasSetStream(blas, s);
  cublasSscal(blas, n, &scale, d, 1);
  cudaMemsetAsync(d, 0, n * sizeof(float), side);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemsetAsync' uses 'd' on 'side', and nothing orders it with 'cublasSscal{{.*}}' on 's'
}

void consume(void *);
void hostFunction(float *h, const float *d, cudaStream_t s, cudaStream_t side) {
  cudaMemcpyAsync(h, d, sizeof(float), Down, s);
  cudaLaunchHostFunc(side, consume, h);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaLaunchHostFunc' uses 'h' on 'side', and nothing orders it with 'cudaMemcpyAsync' on 's'
}
