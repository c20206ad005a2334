// Updates gather in a pinned mailbox, which is sent with the driver API and cleared for the next round.
#include <cuda.h>
#include <cuda_runtime.h>
#include <cstdlib>
#include <cstring>

#define DRV(call) do { if ((call) != CUDA_SUCCESS) std::exit(2); } while (0)

// Stands for earlier work: keeps its stream occupied for some 35 ms.
__global__ void busy() {
  for (long long start = clock64(); clock64() - start < 60000000;) {}
}

struct Mailbox {
  unsigned *words;
  size_t bytes;
  CUdeviceptr mirror;
  CUstream queue;
};

static void mailbox_open(Mailbox *box, size_t count) {
  box->bytes = count * sizeof(unsigned);
  DRV(cuMemHostAlloc((void **)&box->words, box->bytes, CU_MEMHOSTALLOC_PORTABLE));
  DRV(cuMemAlloc(&box->mirror, box->bytes));
  DRV(cuStreamCreate(&box->queue, CU_STREAM_DEFAULT));
}

static void mailbox_flush(Mailbox *box) {
  DRV(cuMemcpyHtoDAsync(box->mirror, box->words, box->bytes, box->queue));
#ifdef FIXED
  DRV(cuStreamSynchronize(box->queue));
#endif
  std::memset(box->words, 0, box->bytes); // BUG(cuda-async-lifetime)
}

int main() {
  setenv("CUDA_MODULE_LOADING", "EAGER", 1); // loading a kernel late would wait for the device
  CUdevice gpu;
  CUcontext context;
  DRV(cuInit(0));
  DRV(cuDeviceGet(&gpu, 0));
  DRV(cuDevicePrimaryCtxRetain(&context, gpu));
  DRV(cuCtxSetCurrent(context));
  Mailbox box;
  mailbox_open(&box, 64);
  for (unsigned i = 0; i < 64; ++i) box.words[i] = 100 + i;
  busy<<<1, 1, 0, box.queue>>>();
  mailbox_flush(&box);
  DRV(cuStreamSynchronize(box.queue));
  unsigned got[64];
  DRV(cuMemcpyDtoH(got, box.mirror, sizeof got));
  for (unsigned i = 0; i < 64; ++i)
    if (got[i] != 100 + i) return 1;
  return 0;
}
