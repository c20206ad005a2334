// RUN: %expect 'cuda-*' '{CheckOptions: {cuda-missing-sync.Strict: true}}'

__global__ void add(float *sums) { sums[threadIdx.x] += 1; }

static void accumulate(float *sums, size_t bytes, cudaStream_t s) {
  cudaMemset(sums, 0, bytes);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemset' runs on the default stream, apart from the work on 's'; it works only if that is a blocking stream [cuda-missing-sync]
  // FIXED: cudaMemsetAsync(sums, 0, bytes, s);
  add<<<1, 32, 0, s>>>(sums);
}

// Set-up in the function that makes the stream is no such reliance.
void run(float *sums, float *other, size_t bytes) {
  cudaStream_t s;
  cudaStreamCreate(&s);
  cudaMemset(other, 0, bytes);
  add<<<1, 32, 0, s>>>(other);
  accumulate(sums, bytes, s);
}
