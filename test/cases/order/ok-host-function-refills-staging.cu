// One pinned buffer serves every chunk, refilled by a host function in stream order.
#include <cuda_runtime.h>
#include <algorithm>
#include <cstdlib>

#define TRY(call) do { if ((call) != cudaSuccess) std::exit(2); } while (0)

constexpr int kWords = 64;

struct Reader {
  int *staging;
  int nextChunk;
  static void CUDART_CB refill(void *self) {
    Reader *reader = static_cast<Reader *>(self);
    std::fill_n(reader->staging, kWords, ++reader->nextChunk);
  }
};

int main() {
  constexpr int chunks = 4;
  Reader reader{nullptr, 0};
  int *device;
  cudaStream_t stream;
  TRY(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  TRY(cudaMallocHost(&reader.staging, kWords * sizeof(int)));
  TRY(cudaMalloc(&device, chunks * kWords * sizeof(int)));
  for (int c = 0; c < chunks; ++c) {
    TRY(cudaLaunchHostFunc(stream, &Reader::refill, &reader));
    TRY(cudaMemcpyAsync(device + c * kWords, reader.staging, kWords * sizeof(int), cudaMemcpyHostToDevice, stream));
  }
  TRY(cudaStreamSynchronize(stream));
  int got[chunks * kWords];
  TRY(cudaMemcpy(got, device, sizeof got, cudaMemcpyDeviceToHost));
  for (int i = 0; i < chunks * kWords; ++i)
    if (got[i] != i / kWords + 1) return 1;
  return 0;
}
