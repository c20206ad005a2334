// Correct: cuSOLVER returns lwork in elements, cuSPARSE returns it in bytes, and
// each allocation follows its library. cuRAND takes counts of doubles.
#include <cuda_runtime.h>
#include <curand.h>
#include <cusolverDn.h>
#include <cusparse.h>

int main() {
  const int n = 64;
  double *A, *bands, *work;
  int *piv, *info;
  cudaMalloc(&A, sizeof(double) * n * n);
  cudaMalloc(&bands, sizeof(double) * 4 * n);
  cudaMalloc(&piv, sizeof(int) * n);
  cudaMalloc(&info, sizeof(int));
  curandGenerator_t gen;
  curandCreateGenerator(&gen, CURAND_RNG_PSEUDO_DEFAULT);
  curandGenerateUniformDouble(gen, A, n * n);
  curandGenerateUniformDouble(gen, bands, 4 * n);
  cudaMemset(bands, 0, 8);
  cudaMemset(bands + 3 * n - 1, 0, 8);

  cusolverDnHandle_t dn;
  cusolverDnCreate(&dn);
  int count;
  cusolverDnDgetrf_bufferSize(dn, n, n, A, n, &count);
  size_t lwork = count;
  cudaMalloc(&work, lwork * sizeof(double));
  cusolverDnDgetrf(dn, n, n, A, n, work, piv, info);
  cudaFree(work);

  cusparseHandle_t sp;
  cusparseCreate(&sp);
  cusparseDgtsv2_bufferSizeExt(sp, n, 1, bands, bands + n, bands + 2 * n, bands + 3 * n, n, &lwork);
  cudaMalloc(&work, lwork);
  cudaMemset(work, 0, lwork);
  cusparseDgtsv2(sp, n, 1, bands, bands + n, bands + 2 * n, bands + 3 * n, n, work);
  double x[n];
  cudaMemcpy(x, bands + 3 * n, sizeof x, cudaMemcpyDeviceToHost);
  cudaFree(work); cudaFree(A); cudaFree(bands); cudaFree(piv); cudaFree(info);
  cusparseDestroy(sp);
  cusolverDnDestroy(dn);
  curandDestroyGenerator(gen);
}
