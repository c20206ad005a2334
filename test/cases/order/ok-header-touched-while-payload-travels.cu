// A pinned message's header is written and read while only its payload is being copied.
#include <cuda_runtime.h>
#include <algorithm>
#include <cstdio>
#include <cstdlib>

inline void checkCuda(cudaError_t status, const char *what, int line) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "line %d: %s: %s\n", line, what, cudaGetErrorString(status));
  std::exit(2);
}
#define CHECK(call) checkCuda((call), #call, __LINE__)

// Stands for earlier work: keeps its stream occupied for some 35 ms.
__global__ void busy() {
  for (long long start = clock64(); clock64() - start < 60000000;) {}
}

struct Message {
  int sequence;
  int state;
  float payload[64];
};

__global__ void negate(float *values) { values[threadIdx.x] = -values[threadIdx.x]; }

static int post(Message *message, float *device, cudaStream_t stream) {
  CHECK(cudaMemcpyAsync(device, message->payload, sizeof message->payload, cudaMemcpyHostToDevice, stream));
  message->state = 1;
  negate<<<1, 64, 0, stream>>>(device);
  CHECK(cudaMemcpyAsync(message->payload, device, sizeof message->payload, cudaMemcpyDeviceToHost, stream));
  return ++message->sequence;
}

int main() {
  setenv("CUDA_MODULE_LOADING", "EAGER", 1); // loading a kernel late would wait for the device
  Message *message;
  float *device;
  cudaStream_t stream;
  CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  CHECK(cudaMallocHost(&message, sizeof(Message)));
  CHECK(cudaMalloc(&device, sizeof message->payload));
  *message = Message{};
  std::fill_n(message->payload, 64, 2.f);
  busy<<<1, 1, 0, stream>>>();
  const int ticket = post(message, device, stream);
  CHECK(cudaStreamSynchronize(stream));
  return ticket == 1 && message->state == 1 && message->payload[63] == -2.f ? 0 : 1;
}
