// CUDA's copy calls on the host's heap. A call that CUDA refuses or leaves undefined ends the program, and
// AddressSanitizer watches the host's side. At exit, the shape and contents of all device memory are printed.
#include "mock.h"

#include <cuda.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

uint3 threadIdx, blockIdx;
dim3 blockDim, gridDim;

struct cudaArray {
  char *data;
  size_t element;
  cudaExtent shape;
};

namespace {
struct Block {
  char *data;
  size_t size;
  bool freed;
};

constexpr size_t maxBlocks = 64, pitchAlignment = 512;
Block blocks[maxBlocks];
size_t blockCount;

void require(bool condition, const char *otherwise) {
  if (condition)
    return;
  dprintf(1, "refused: %s\n", otherwise);
  _exit(1);
}

size_t atLeastOne(size_t size) { return size ? size : 1; }

__attribute__((destructor)) void showDevice() {
  for (size_t i = 0; i < blockCount; ++i) {
    dprintf(1, "device block %zu: ", i);
    show(blocks[i].data, blocks[i].size);
  }
}

char *allocate(size_t size) {
  require(blockCount < maxBlocks && size < 1 << 24, "out of device memory");
  char *data = (char *)malloc(atLeastOne(size));
  fill(data, size);
  blocks[blockCount++] = {data, size, false};
  return data;
}

Block *blockOf(const void *pointer) {
  for (Block *block = blocks; block < blocks + blockCount; ++block)
    if ((size_t)pointer - (size_t)block->data <= block->size)
      return block;
  return nullptr;
}

// One side of a copy: where its first row starts, and how far apart rows and slices are.
struct Side {
  char *start;
  size_t pitch, slice;

  char *row(size_t y, size_t z) const { return start + y * pitch + z * slice; }

  void check(bool onDevice, cudaExtent bytes) const {
    const Block *block = blockOf(start);
    require(onDevice == (block != nullptr), onDevice ? "not device memory" : "not host memory");
    require(bytes.width <= pitch, "the pitch is below the width");
    if (!block)
      return;
    require(!block->freed, "freed device memory");
    size_t room = block->data + block->size - start;
    require(bytes.width <= room && size_t(row(bytes.height - 1, bytes.depth - 1) - start) <= room - bytes.width,
            "past the end of device memory");
  }
};

Side rows(const void *start, size_t pitch) { return {(char *)start, pitch, 0}; }

bool isEmpty(cudaExtent extent) { return !extent.width || !extent.height || !extent.depth; }

cudaError_t copy(Side to, Side from, cudaExtent bytes, cudaMemcpyKind kind) {
  if (isEmpty(bytes))
    return cudaSuccess;
  bool infer = kind == cudaMemcpyDefault, within = kind == cudaMemcpyDeviceToDevice;
  to.check(infer ? blockOf(to.start) != nullptr : within || kind == cudaMemcpyHostToDevice, bytes);
  from.check(infer ? blockOf(from.start) != nullptr : within || kind == cudaMemcpyDeviceToHost, bytes);
  for (size_t z = 0; z < bytes.depth; ++z)
    for (size_t y = 0; y < bytes.height; ++y)
      memcpy(to.row(y, z), from.row(y, z), bytes.width);
  return cudaSuccess;
}

Side sideOf(cudaArray_t array, cudaPitchedPtr pointer, cudaPos at, cudaExtent extent, size_t element) {
  require(!array != !pointer.ptr, "both or neither of an array and a pointer");
  if (array) {
    cudaExtent shape = make_cudaExtent(array->shape.width, atLeastOne(array->shape.height),
                                       atLeastOne(array->shape.depth));
    require(at.x + extent.width <= shape.width && at.y + extent.height <= shape.height &&
                at.z + extent.depth <= shape.depth,
            "outside the array");
    pointer = make_cudaPitchedPtr(array->data, shape.width * element, shape.width, shape.height);
  }
  Side side = {(char *)pointer.ptr, pointer.pitch, pointer.pitch * pointer.ysize};
  side.start = side.row(at.y, at.z) + at.x * element;
  return side;
}
} // namespace

void fill(void *memory, size_t size) {
  static unsigned calls;
  unsigned state = ++calls;
  for (size_t i = 0; i < size; ++i) {
    state = state * 1664525 + 1013904223;
    // Small bytes make no NaN, and no integer that overflows when doubled.
    ((char *)memory)[i] = state >> 26;
  }
}

void show(const void *memory, size_t size) {
  unsigned digest = 2166136261;
  for (size_t i = 0; i < size; ++i)
    digest = (digest ^ ((const unsigned char *)memory)[i]) * 16777619;
  dprintf(1, "%zu bytes, digest %08x\n", size, digest);
}

void note(long long value) { dprintf(1, "note %lld\n", value); }

int input(int value) { return value; }

mock::Launch::Launch(dim3 grid, dim3 block) {
  gridDim = grid;
  blockDim = block;
}

bool mock::Launch::next() {
  unsigned rest = thread++;
  auto take = [&](unsigned size) {
    unsigned index = rest % size;
    rest /= size;
    return index;
  };
  threadIdx = {take(blockDim.x), take(blockDim.y), take(blockDim.z)};
  blockIdx = {take(gridDim.x), take(gridDim.y), take(gridDim.z)};
  return rest == 0;
}

void mock::run(int (*program)()) {
  pid_t child = fork();
  require(child >= 0, "cannot fork");
  if (child == 0) {
    alarm(20);
    exit(program());
  }
  int status;
  waitpid(child, &status, 0);
  dprintf(1, "@@ %d\n", status);
}

cudaError_t cudaMalloc(void **pointer, size_t size) {
  *pointer = allocate(size);
  return cudaSuccess;
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height) {
  dprintf(1, "%zu rows of %zu bytes\n", height, width);
  *pitch = (width + pitchAlignment - 1) / pitchAlignment * pitchAlignment;
  return cudaMalloc(pointer, *pitch * height);
}

cudaError_t cudaMalloc3D(cudaPitchedPtr *pointer, cudaExtent extent) {
  *pointer = make_cudaPitchedPtr(nullptr, 0, extent.width, extent.height);
  return cudaMallocPitch(&pointer->ptr, &pointer->pitch, extent.width, extent.height * extent.depth);
}

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w, cudaChannelFormatKind kind) {
  return {x, y, z, w, kind};
}

cudaError_t cudaMalloc3DArray(cudaArray_t *array, const cudaChannelFormatDesc *format, cudaExtent shape, unsigned) {
  size_t element = (format->x + format->y + format->z + format->w) / 8;
  dprintf(1, "array of %zu x %zu x %zu\n", shape.width, shape.height, shape.depth);
  char *data = allocate(element * shape.width * atLeastOne(shape.height) * atLeastOne(shape.depth));
  *array = new cudaArray{data, element, shape};
  return cudaSuccess;
}

cudaError_t cudaMallocArray(cudaArray_t *array, const cudaChannelFormatDesc *format, size_t width, size_t height,
                            unsigned flags) {
  return cudaMalloc3DArray(array, format, make_cudaExtent(width, height, 0), flags);
}

cudaError_t cudaFree(void *pointer) {
  Block *block = blockOf(pointer);
  require(block && block->data == pointer && !block->freed, "not an allocation");
  block->freed = true;
  return cudaSuccess;
}

cudaError_t cudaMemcpy2D(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width, size_t height,
                         cudaMemcpyKind kind) {
  return copy(rows(to, toPitch), rows(from, fromPitch), {width, height, 1}, kind);
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t size, cudaMemcpyKind kind) {
  return cudaMemcpy2D(to, size, from, size, size, 1, kind);
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, cudaMemcpyKind kind, cudaStream_t) {
  return cudaMemcpy(to, from, size, kind);
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms *job) {
  cudaArray_t array = job->srcArray ? job->srcArray : job->dstArray;
  size_t element = array ? array->element : 1;
  cudaExtent extent = job->extent;
  return copy(sideOf(job->dstArray, job->dstPtr, job->dstPos, extent, element),
              sideOf(job->srcArray, job->srcPtr, job->srcPos, extent, element),
              {extent.width * element, extent.height, extent.depth}, job->kind);
}

cudaError_t cudaMemset2D(void *to, size_t pitch, int value, size_t width, size_t height) {
  if (width && height)
    rows(to, pitch).check(true, {width, height, 1});
  for (size_t y = 0; y < height; ++y)
    memset((char *)to + y * pitch, value, width);
  return cudaSuccess;
}

cudaError_t cudaMemset(void *to, int value, size_t size) { return cudaMemset2D(to, size, value, size, 1); }

cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned) {
  *graph = nullptr;
  return cudaSuccess;
}

// A node runs when it is added.
cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t *, cudaGraph_t, const cudaGraphNode_t *, size_t,
                                   const cudaMemcpy3DParms *job) {
  require(!isEmpty(job->extent), "a graph node with an empty extent");
  return cudaMemcpy3D(job);
}

CUresult cuMemsetD32(CUdeviceptr to, unsigned value, size_t count) {
  cudaMemset((void *)to, 0, count * sizeof value);
  for (size_t i = 0; i < count; ++i)
    ((unsigned *)to)[i] = value;
  return CUDA_SUCCESS;
}
