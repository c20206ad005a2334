// Two operations on one piece of memory, with the first one held up.
#ifndef WITNESS_ORDER_H
#define WITNESS_ORDER_H

#include "witness.h"
#include <algorithm>
#include <vector>

namespace witness {

using Byte = unsigned char;

/// What the shared memory holds at first, and what each operation writes.
enum Content : Byte { Old = 1, OfFirst, OfSecond };
enum Home { OnDevice, InPool, Pinned, Pageable };

/// Keeps its stream busy for a bounded time.
static __global__ void spin(long long Cycles) {
  for (long long Start = clock64(); clock64() - Start < Cycles;) {
  }
}

/// Begins at the end, which an upload reaches last.
static __global__ void readAll(Byte *To, const Byte *From, size_t Bytes) {
  for (size_t I = threadIdx.x; I < Bytes; I += blockDim.x)
    To[Bytes - 1 - I] = From[Bytes - 1 - I];
}

static __global__ void writeAll(Byte *To, Byte Value, size_t Bytes) {
  for (size_t I = threadIdx.x; I < Bytes; I += blockDim.x)
    To[Bytes - 1 - I] = Value;
}

inline cudaStream_t makeStream(unsigned Flags) {
  cudaStream_t Made;
  PREPARE(cudaStreamCreateWithFlags(&Made, Flags));
  return Made;
}

inline Byte *makeMemory(Home Where, size_t Bytes) {
  void *Made = nullptr;
  if (Where == Pageable)
    Made = malloc(Bytes);
  else if (Where == Pinned)
    PREPARE(cudaMallocHost(&Made, Bytes));
  else if (Where == InPool)
    PREPARE(cudaMallocAsync(&Made, Bytes, 0));
  else
    PREPARE(cudaMalloc(&Made, Bytes));
  return static_cast<Byte *>(Made);
}

inline void fill(Byte *Memory, Byte Value, size_t Bytes) {
  const std::vector<Byte> All(Bytes, Value);
  PREPARE(cudaMemcpy(Memory, All.data(), Bytes, cudaMemcpyDefault));
  PREPARE(cudaDeviceSynchronize());
}

/// Loading a kernel at its first launch would order the streams.
inline void loadKernels() {
  spin<<<1, 1>>>(0);
  readAll<<<1, 1>>>(nullptr, nullptr, 0);
  writeAll<<<1, 1>>>(nullptr, 0, 0);
  PREPARE(cudaDeviceSynchronize());
}

/// For about a tenth of a second.
inline void holdUp(cudaStream_t Stream) {
  spin<<<1, 1, 0, Stream>>>(200'000'000);
}

inline void orderByEvent(cudaStream_t Earlier, cudaStream_t Later) {
  cudaEvent_t Done;
  PREPARE(cudaEventCreateWithFlags(&Done, cudaEventDisableTiming));
  PREPARE(cudaEventRecord(Done, Earlier));
  PREPARE(cudaStreamWaitEvent(Later, Done));
  PREPARE(cudaEventDestroy(Done));
}

inline cudaError_t copyAsBatch(void *To, const void *From, size_t Bytes,
                               cudaStream_t Stream) {
#if CUDART_VERSION >= 13000
  cudaMemcpyAttributes How = {};
  How.srcAccessOrder = cudaMemcpySrcAccessOrderStream;
  size_t First = 0;
  return cudaMemcpyBatchAsync(&To, &From, &Bytes, 1, &How, &First, 1, Stream);
#else
  stop(Outcome::Impossible, "this witness needs CUDA 13");
#endif
}

inline void launch(cudaGraph_t Graph, cudaStream_t Stream) {
  cudaGraphExec_t Ready;
  CHECK(cudaGraphInstantiateWithFlags(&Ready, Graph, 0));
  CHECK(cudaGraphLaunch(Ready, Stream));
}

/// Ends the run unless all of \p Memory holds \p Wanted.
inline void expect(const char *What, const Byte *Memory, Byte Wanted,
                   size_t Bytes) {
  std::vector<Byte> Got(Bytes);
  PREPARE(cudaDeviceSynchronize());
  PREPARE(cudaMemcpy(Got.data(), Memory, Bytes, cudaMemcpyDefault));
  if (size_t Wrong = Bytes - std::count(Got.begin(), Got.end(), Wanted))
    stop(Outcome::Failed, "%zu of the %zu bytes %s are wrong", Wrong, Bytes,
         What);
}

inline void pass() { Trial::pass(1, "runs"); }

} // namespace witness

#endif
