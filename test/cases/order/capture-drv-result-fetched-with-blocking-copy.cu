// A driver-API graph fills a buffer and brings it back to pinned memory.
#include <cuda.h>
#include <cuda_runtime.h>
#include <cstdlib>

#define DRV(call) do { if ((call) != CUDA_SUCCESS) std::exit(2); } while (0)

struct Plan {
  CUstream stream;
  CUdeviceptr buffer;
  unsigned *result;
  size_t count;
};

static void emit(const Plan &plan, unsigned pattern) {
  DRV(cuMemsetD32Async(plan.buffer, pattern, plan.count, plan.stream));
#ifdef FIXED
  DRV(cuMemcpyDtoHAsync(plan.result, plan.buffer, plan.count * sizeof(unsigned), plan.stream));
#else
  DRV(cuMemcpyDtoH(plan.result, plan.buffer, plan.count * sizeof(unsigned))); // BUG(cuda-capture-unsafe-copy)
#endif
}

int main() {
  CUdevice gpu;
  CUcontext context;
  DRV(cuInit(0));
  DRV(cuDeviceGet(&gpu, 0));
  DRV(cuDevicePrimaryCtxRetain(&context, gpu));
  DRV(cuCtxSetCurrent(context));
  Plan plan{};
  plan.count = 300;
  DRV(cuStreamCreate(&plan.stream, CU_STREAM_DEFAULT));
  DRV(cuMemAlloc(&plan.buffer, plan.count * sizeof(unsigned)));
  DRV(cuMemAllocHost(reinterpret_cast<void **>(&plan.result), plan.count * sizeof(unsigned)));
  CUgraph graph;
  CUgraphExec exec;
  DRV(cuStreamBeginCapture(plan.stream, CU_STREAM_CAPTURE_MODE_GLOBAL));
  emit(plan, 0xC0FFEEu);
  DRV(cuStreamEndCapture(plan.stream, &graph));
  DRV(cuGraphInstantiateWithFlags(&exec, graph, 0));
  DRV(cuGraphLaunch(exec, plan.stream));
  DRV(cuStreamSynchronize(plan.stream));
  for (size_t i = 0; i < plan.count; ++i)
    if (plan.result[i] != 0xC0FFEEu) return 1;
  return 0;
}
