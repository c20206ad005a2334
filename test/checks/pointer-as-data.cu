// RUN: %expect
#include <vector>
__constant__ float Weights[8];
__device__ float *Target;

void addresses(int n) {
  std::vector<float> host(n);
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  cudaMemcpy(&d, host.data(), n * sizeof(float), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: '&d' is the address of a pointer, not the data that 'cudaMemcpy' is to copy [cuda-pointer-as-data]
  // FIXED: cudaMemcpy(d, host.data(), n * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemcpy(&host, d, n * sizeof(float), cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: '&host' points to a vector object
  // FIXED: cudaMemcpy(host.data(), d,
  cudaMemcpyToSymbol(&Weights, host.data(), sizeof Weights);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: '&Weights' is the address of a pointer
  // FIXED: cudaMemcpyToSymbol(Weights, host.data(), sizeof Weights);

  cudaMemcpyToSymbol(Target, &d, sizeof d);
  cudaMemcpyFromSymbol(&d, Target, sizeof(float *));
}

void tables(float *d, float **pointers, int w, int h) {
  float **rows = new float *[h];
  for (int y = 0; y < h; ++y)
    rows[y] = new float[w];
  cudaMemcpy(d, rows, w * h * sizeof(float), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'rows' is a table of pointers
  cudaMemcpy(d, rows[0], w * h * sizeof(float), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'rows[0]' is one row of a table
  // CHECK: note: each row is allocated on its own here

  cudaMemcpy(d, rows[0], w * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemcpy(pointers, rows, h * sizeof(float *), cudaMemcpyHostToDevice);
}

void declaredAsTable(float *d, size_t n) {
  float **flat;
  cudaMallocHost((void **)&flat, n * sizeof(float));
  cudaMemcpy(d, &flat[0], n * sizeof(float), cudaMemcpyHostToDevice);
}
