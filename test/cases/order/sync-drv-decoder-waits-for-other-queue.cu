// A driver-API decoder has a decode queue and an output queue, and waits before it looks at the frame.
#include <cuda.h>
#include <cuda_runtime.h>
#include <cstdlib>
#include <cstring>
#include <vector>

#define DRV(call) do { if ((call) != CUDA_SUCCESS) std::exit(2); } while (0)

// Stands for earlier work: keeps its stream occupied for some 35 ms.
__global__ void busy() {
  for (long long start = clock64(); clock64() - start < 60000000;) {}
}

struct Decoder {
  static constexpr size_t kFrame = 4096;
  CUstream decode, output;
  CUevent decoded;
  CUdeviceptr surface;
  unsigned char *frame;

  Decoder() {
    DRV(cuStreamCreate(&decode, CU_STREAM_NON_BLOCKING));
    DRV(cuStreamCreate(&output, CU_STREAM_NON_BLOCKING));
    DRV(cuEventCreate(&decoded, CU_EVENT_DISABLE_TIMING));
    DRV(cuMemAlloc(&surface, kFrame));
    DRV(cuMemAllocHost(reinterpret_cast<void **>(&frame), kFrame));
    std::memset(frame, 0, kFrame);
  }
  void next(unsigned char shade, std::vector<unsigned char> &picture) {
    DRV(cuMemsetD8Async(surface, shade, kFrame, decode));
    DRV(cuEventRecord(decoded, decode));
    DRV(cuStreamWaitEvent(output, decoded, 0));
    busy<<<1, 1, 0, output>>>();
    DRV(cuMemcpyDtoHAsync(frame, surface, kFrame, output));
#ifdef FIXED
    DRV(cuStreamSynchronize(output));
#else
    DRV(cuStreamSynchronize(decode));
#endif
    picture.assign(frame, frame + kFrame); // BUG(cuda-missing-sync)
  }
};

int main() {
  setenv("CUDA_MODULE_LOADING", "EAGER", 1); // loading a kernel late would wait for the device
  CUdevice gpu;
  CUcontext context;
  DRV(cuInit(0));
  DRV(cuDeviceGet(&gpu, 0));
  DRV(cuDevicePrimaryCtxRetain(&context, gpu));
  DRV(cuCtxSetCurrent(context));
  Decoder decoder;
  std::vector<unsigned char> picture;
  decoder.next(90, picture);
  DRV(cuCtxSynchronize());
  return picture.front() == 90 && picture.back() == 90 ? 0 : 1;
}
