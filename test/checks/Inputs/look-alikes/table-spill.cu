// Correct: `resident` always indexes the device buffer, even after the slots are
// swapped. The table is host memory, so uploading its entry is HostToDevice.
#include <cuda_runtime.h>
#include <cstdlib>
#include <utility>

int main(int argc, char **) {
  const size_t bytes = 512 * sizeof(double);
  double **buf = new double *[2];
  int resident = argc & 1;
  cudaMalloc(&buf[resident], bytes);
  buf[1 - resident] = (double *)calloc(1, bytes);
  double **d_current;
  cudaMalloc(&d_current, sizeof(double *));

  for (int step = 0; step < 4; ++step) {
    cudaMemcpy(buf[resident], buf[!resident], bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(d_current, buf + resident, sizeof(double *), cudaMemcpyHostToDevice);
    std::swap(buf[0], buf[1]);
    resident ^= 1;
    cudaMemcpy(buf[!resident], buf[resident], bytes, cudaMemcpyDeviceToHost);
  }
  cudaFree(buf[resident]);
  free(buf[!resident]);
  cudaFree(d_current);
  delete[] buf;
}
