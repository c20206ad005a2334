// Correct: `total` is the matrix's element count and also the number of bytes
// given to cuBLAS as workspace. The diagonal and the last row fit their strides.
#include <cuda_runtime.h>
#include <cublas_v2.h>
#include <cstdio>
#include <vector>

int main() {
  const int n = 2048, total = n * n;
  std::vector<double> A(total, 1.0), y(n), diag(n);
  double *dA, *dy, *dWork;
  cudaMalloc(&dA, total * sizeof(double));
  cudaMalloc(&dy, n * sizeof(double));
  cudaMalloc(&dWork, total);
  cudaMemset(dWork, 0, total);
  cublasHandle_t h;
  cublasCreate(&h);
  cublasSetWorkspace(h, dWork, total);
  cublasSetMatrix(n, n, sizeof(double), A.data(), n, dA, n);

  const double one = 1, zero = 0;
  cublasDscal(h, total, &one, dA, 1);
  cublasDgemv(h, CUBLAS_OP_N, n, n, &one, dA, n, dA + n - 1, n, &zero, dy, 1);
  cublasDaxpy(h, n - 1, &one, dA + 1, n + 1, dy + 1, 1);
  cudaMemcpy2D(diag.data(), sizeof(double), dA, (n + 1) * sizeof(double),
               sizeof(double), n, cudaMemcpyDeviceToHost);
  cublasGetVector(n, sizeof(double), dy, 1, y.data(), 1);
  printf("%f %f\n", y[1], diag[n - 1]);
  cublasDestroy(h);
  cudaFree(dA);
  cudaFree(dy);
  cudaFree(dWork);
}
