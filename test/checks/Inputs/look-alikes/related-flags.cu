// Correct: the output is on the device exactly when mode is odd. The allocation
// tests mode & 1 and the copies test the enumerators, which agree.
#include <cuda_runtime.h>
#include <cstdlib>

enum Mode { Pageable = 0, Device = 1, Pinned = 2, DeviceAsync = 3 };

static cudaMemcpyKind kindFor(Mode m) {
  if (m == Device) return cudaMemcpyDeviceToDevice;
  if (m == DeviceAsync) return cudaMemcpyDeviceToDevice;
  return cudaMemcpyDeviceToHost;
}

int main(int argc, char **argv) {
  Mode mode = Mode(argc > 1 ? atoi(argv[1]) & 3 : 0);
  const size_t bytes = 1024 * sizeof(float);
  float *src, *out;
  cudaMalloc(&src, bytes);
  cudaMemset(src, 0, bytes);
  if (mode & 1) cudaMalloc(&out, bytes);
  else if (mode) cudaMallocHost(&out, bytes);
  else out = (float *)malloc(bytes);

  cudaMemcpy(out, src, bytes, kindFor(mode));
  float first;
  const bool onHost = mode == Pageable || mode == Pinned;
  if (onHost) first = out[0];
  else cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost);
  if (mode % 2 == 0) cudaMemcpy(src, out, bytes, cudaMemcpyHostToDevice);

  if (!onHost) cudaFree(out);
  else if (mode == Pinned) cudaFreeHost(out);
  else free(out);
  cudaFree(src);
  return first != 0;
}
