// RUN: %expect
#include <cuda.h>
#include <string.h>
#define TRY(call) do { if ((call) != cudaSuccess) return; } while (0)

void reusedExtent(float *host, size_t w, size_t h) {
  cudaExtent shape = make_cudaExtent(w, h, 0);
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t array;
  TRY(cudaMalloc3DArray(&array, &format, shape));
  cudaMemcpy3DParms up = {};
  up.srcPtr = make_cudaPitchedPtr(host, w * sizeof(float), w, h);
  up.dstArray = array;
  up.extent = shape;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the depth is 0, so 'cudaMemcpy3D' succeeds and copies nothing [cuda-zero-extent]
  // CHECK: note: 'array' is allocated here; a copy or set of all of it has depth 1
  // FIXED: up.extent.depth = 1;
  up.kind = cudaMemcpyHostToDevice;
  TRY(cudaMemcpy3D(&up));
}

void allocation(size_t bytes, size_t h) {
  cudaPitchedPtr p;
  TRY(cudaMalloc3D(&p, make_cudaExtent(bytes, h, 0)));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the depth is 0, so 'cudaMalloc3D' succeeds with a null pointer
  // FIXED: TRY(cudaMalloc3D(&p, make_cudaExtent(bytes, h, 1)));
}

void neverSet(const void *host, size_t bytes, size_t h) {
  CUdeviceptr frame;
  size_t pitch;
  cuMemAllocPitch(&frame, &pitch, bytes, h, 4);
  CUDA_MEMCPY3D job;
  memset(&job, 0, sizeof job);
  job.srcMemoryType = CU_MEMORYTYPE_HOST;
  job.srcHost = host;
  job.dstMemoryType = CU_MEMORYTYPE_DEVICE;
  job.dstDevice = frame;
  job.dstPitch = pitch;
  job.WidthInBytes = bytes;
  job.Height = h;
  cuMemcpy3D(&job);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the depth is never set and stays 0
  // CHECK: note: 'job' is zeroed here
  // FIXED: job.Depth = 1;
  // FIXED-NEXT: cuMemcpy3D(&job);
}

void garbage(cudaPitchedPtr p, size_t bytes, size_t h) {
  cudaExtent e;
  e.width = bytes;
  e.height = h;
  cudaMemset3D(p, 0, e);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the depth is never set, so 'cudaMemset3D' reads an arbitrary one
}

// No caller is in sight: the constructor alone says what the field holds.
class Plane {
  cudaPitchedPtr Memory;
  size_t Bytes, Rows, Slices;

public:
  Plane(cudaPitchedPtr p, size_t bytes, size_t rows) : Memory(p), Bytes(bytes), Rows(rows), Slices(0) {}
  void clear() { cudaMemset3D(Memory, 0, make_cudaExtent(Bytes, Rows, Slices)); }
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the depth is 0, so 'cudaMemset3D' succeeds and sets nothing
};

// Spared from here on.
class Stack {
  cudaPitchedPtr Memory;
  size_t Slices = 0;

public:
  void grow();
  void clear() { cudaMemset3D(Memory, 0, make_cudaExtent(64, 8, Slices)); }
};

void clamped(cudaPitchedPtr p, size_t bytes, size_t h) {
  cudaExtent e = make_cudaExtent(bytes, h, 0);
  if (!e.depth)
    e.depth = 1;
  cudaMemset3D(p, 0, e);
}

void relatedConditions(cudaPitchedPtr p, bool loaded, bool dirty) {
  size_t depth = 0;
  if (loaded)
    depth = 4;
  if (dirty)
    cudaMemset3D(p, 0, make_cudaExtent(64, 8, depth));
}

void emptyRemainder(cudaPitchedPtr p) {
  const int slices = 12, batch = 4;
  cudaMemset3D(p, 0, make_cudaExtent(64, 8, slices % batch));
}

void countedInLoop(cudaPitchedPtr p, const bool *wanted, int n) {
  size_t depth = 0;
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < n; ++j)
      if (i > 0 && j > 0 && wanted[j])
        ++depth;
  cudaMemset3D(p, 0, make_cudaExtent(64, 8, depth));
}

void readDepth(size_t *);
void setElsewhere(cudaPitchedPtr p) {
  cudaExtent e = {64, 8, 0};
  readDepth(&e.depth);
  cudaMemset3D(p, 0, e);
}

void throughATable(cudaPitchedPtr p, const size_t *lengths) {
  cudaExtent e = {};
  size_t *axes[] = {&e.width, &e.height, &e.depth};
  for (int i = 0; i < 3; ++i)
    *axes[i] = lengths[i];
  cudaMemset3D(p, 0, e);
}

class SizedOnTheWayToAFailure {
  size_t layers;

public:
  SizedOnTheWayToAFailure() : layers(0) {}
  void create(size_t given, bool isReady) {
    if (!isReady)
      return;
    layers = given;
    throw given;
  }
  void clear(cudaPitchedPtr volume) { cudaMemset3D(volume, 0, make_cudaExtent(64, 4, layers)); }
};
