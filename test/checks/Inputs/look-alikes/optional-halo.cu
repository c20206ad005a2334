// Correct: the halo pointers are null exactly when haloBytes is zero, and the
// small stack buffer is used only when the result fits in it.
#include <cuda_runtime.h>
#include <cstdlib>

static size_t haloSize(int ranks, int width) {
  if (ranks <= 1) return 0;
  if (ranks == 2) return width * sizeof(double);
  return 2 * width * sizeof(double);
}

int main(int argc, char **argv) {
  const int ranks = argc > 1 ? atoi(argv[1]) : 1;
  const int width = argc > 2 ? 4096 : 16;
  const size_t haloBytes = haloSize(ranks, width);
  double *h_halo = nullptr, *d_halo = nullptr, *d_row;
  if (ranks > 1) {
    h_halo = (double *)calloc(1, haloBytes);
    cudaMalloc(&d_halo, haloBytes);
  }
  if (haloBytes) cudaMemcpy(d_halo, h_halo, haloBytes, cudaMemcpyHostToDevice);

  cudaMalloc(&d_row, width * sizeof(double));
  cudaMemset(d_row, 0, width * sizeof(double));
  double small[16];
  double *row = small;
  if (argc >= 3) row = new double[4096];
  cudaMemcpy(row, d_row, width * sizeof(double), cudaMemcpyDeviceToHost);
  if (row != small) delete[] row;
  free(h_halo);
  cudaFree(d_halo);
  cudaFree(d_row);
}
