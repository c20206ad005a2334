// RUN: %expect
// A program whose kernels all run on non-blocking streams.
__global__ void add(float *sums) { sums[threadIdx.x] += 1; }
constexpr cudaMemcpyKind Up = cudaMemcpyHostToDevice;
void run(float *d, cudaStream_t s) { add<<<1, 1, 0, s>>>(d); }

void start(cudaStream_t *s) { cudaStreamCreateWithFlags(s, cudaStreamNonBlocking); }
void set(float *d, const float *h, size_t bytes) {
  cudaMemcpy(d, h, bytes, Up);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' may not have finished when this function returns, {{.*}}; it works only if each caller waits
}
void setAndWait(float *d, const float *h, size_t bytes) {
  cudaMemcpy(d, h, bytes, Up);
  cudaStreamSynchronize(0);
}
