// Correct: n complex numbers are 2n floats. cuBLAS takes counts and strides in
// elements; the real parts are gathered with stride 2 and copied as n floats.
#include <cuda_runtime.h>
#include <cublas_v2.h>
#include <cstdio>
#include <vector>

int main() {
  const int n = 512;
  std::vector<cuComplex> z(n, make_cuComplex(1, 2));
  std::vector<float> re(n), im(n);
  cublasHandle_t h;
  cublasCreate(&h);
  float *d_z, *d_re;
  cudaMalloc(&d_z, n * sizeof(cuComplex));
  cudaMalloc(&d_re, n * 4);
  cudaMemcpy(d_z, z.data(), n * sizeof(cuComplex), cudaMemcpyHostToDevice);

  const float half = 0.5f;
  cublasSscal(h, 2 * n, &half, d_z, 1);
  cublasScopy(h, n, d_z, 2, d_re, 1);
  cublasGetVector(n, sizeof(float), d_z + 1, 2, im.data(), 1);
  cudaMemcpy(re.data(), d_re, n * 4, cudaMemcpyDeviceToHost);
  float norm;
  cublasScnrm2(h, n, (cuComplex *)d_z, 1, &norm);
  printf("%f %f %f\n", re[0], im[0], norm);
  cudaFree(d_z);
  cudaFree(d_re);
  cublasDestroy(h);
}
