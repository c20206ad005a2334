// A function that works on a non-blocking stream sends its pinned input with a blocking copy, finished on return.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <cstring>

inline void checkCuda(cudaError_t status, const char *what, int line) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "line %d: %s: %s\n", line, what, cudaGetErrorString(status));
  std::exit(2);
}
#define CHECK(call) checkCuda((call), #call, __LINE__)

__global__ void brighten(uchar4 *pixels) { pixels[threadIdx.x].x += 10; }

struct Canvas {
  static constexpr int kPixels = 256;
  uchar4 *staging, *device;
  Canvas() {
    CHECK(cudaMallocHost(&staging, kPixels * sizeof(uchar4)));
    CHECK(cudaMalloc(&device, kPixels * sizeof(uchar4)));
  }
  ~Canvas() { cudaFree(device); cudaFreeHost(staging); }
};

static int process(Canvas &canvas, unsigned char red, cudaStream_t stream) {
  const size_t bytes = Canvas::kPixels * sizeof(uchar4);
  for (int i = 0; i < Canvas::kPixels; ++i) canvas.staging[i] = make_uchar4(red, 0, 0, 255);
  CHECK(cudaMemcpy(canvas.device, canvas.staging, bytes, cudaMemcpyHostToDevice));
  std::memset(canvas.staging, 0, bytes);
  brighten<<<1, Canvas::kPixels, 0, stream>>>(canvas.device);
  CHECK(cudaMemcpyAsync(canvas.staging, canvas.device, bytes, cudaMemcpyDeviceToHost, stream));
  CHECK(cudaStreamSynchronize(stream));
  return canvas.staging[Canvas::kPixels - 1].x;
}

int main() {
  Canvas canvas;
  cudaStream_t stream;
  CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  for (unsigned char red = 1; red < 4; ++red)
    if (process(canvas, red, stream) != red + 10) return 1;
  return 0;
}
