// RUN: %expect
__constant__ float taps[16];
__device__ int counter;
__device__ __managed__ int shared[4];
float onHost[16];
__global__ void use(float *p) { p[threadIdx.x] = 0; }

void symbols(const float *h) {
  cudaMemcpyToSymbol("taps", h, 4);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the symbol is a string, but 'cudaMemcpyToSymbol' takes only a whole device variable [cuda-invalid-symbol]
  cudaMemcpyToSymbol(taps[3], h, 4);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the symbol is a part of a device variable
  cudaMemcpyToSymbol(onHost, h, 4);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the symbol is a host variable
  // CHECK: note: 'onHost' is declared here
  void *d;
  cudaMalloc(&d, 4);
  cudaMemcpyToSymbol((const void *)d, h, 4);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the symbol is allocated memory
}

void pointers(float *h) {
  cudaMemcpy(h, taps, sizeof taps, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'taps' is a device variable, whose address on the host is not one that 'cudaMemcpy' can use
  cudaMemset(&counter, 0, sizeof counter);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'counter' is a device variable
  use<<<1, 16>>>(taps);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'taps' is a device variable, {{.*}} 'use' can use
}

template <class T> static void set(const T &symbol, T value) { cudaMemcpyToSymbol(symbol, &value, sizeof value); }
void lookAlikes(float *h) {
  set(counter, 1);
  cudaMemcpyFromSymbol(h, (const void *)&taps, 4, 12);
  cudaMemcpyFromSymbol(h, taps[0], 4);
  cudaMemset(shared, 0, sizeof shared);
  float *address;
  cudaGetSymbolAddress((void **)&address, taps);
  cudaMemset(address + 1, 0, 4);
  use<<<1, 16>>>(address);
}
