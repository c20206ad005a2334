// A driver-API download on a blocking stream is awaited through an event recorded on the legacy stream.
#include <cuda.h>
#include <cuda_runtime.h>
#include <cstdlib>

#define DRV(call) do { if ((call) != CUDA_SUCCESS) std::exit(2); } while (0)

// Stands for earlier work: keeps its stream occupied for some 35 ms.
__global__ void busy() {
  for (long long start = clock64(); clock64() - start < 60000000;) {}
}

class Fence {
public:
  Fence() { DRV(cuEventCreate(&event_, CU_EVENT_BLOCKING_SYNC)); }
  ~Fence() { cuEventDestroy(event_); }
  void everything() {
    DRV(cuEventRecord(event_, CU_STREAM_LEGACY));
    DRV(cuEventSynchronize(event_));
  }
private:
  CUevent event_;
};

int main() {
  setenv("CUDA_MODULE_LOADING", "EAGER", 1); // loading a kernel late would wait for the device
  CUdevice gpu;
  CUcontext context;
  DRV(cuInit(0));
  DRV(cuDeviceGet(&gpu, 0));
  DRV(cuDevicePrimaryCtxRetain(&context, gpu));
  DRV(cuCtxSetCurrent(context));
  const size_t count = 500;
  Fence fence;
  CUstream queue;
  CUdeviceptr device;
  void *pinned;
  DRV(cuStreamCreate(&queue, CU_STREAM_DEFAULT));
  DRV(cuMemAlloc(&device, count * sizeof(unsigned)));
  DRV(cuMemAllocHost(&pinned, count * sizeof(unsigned)));
  DRV(cuMemsetD32(device, 77, count));
  busy<<<1, 1, 0, queue>>>();
  DRV(cuMemcpyDtoHAsync(pinned, device, count * sizeof(unsigned), queue));
  fence.everything();
  const unsigned *words = static_cast<const unsigned *>(pinned);
  for (size_t i = 0; i < count; ++i)
    if (words[i] != 77) return 1;
  return 0;
}
