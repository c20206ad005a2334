// Small plays for faults in a call's values, and in a buffer's place and life.
// Each does what the finding says, or with Run.Fixed what would be right.
#ifndef WITNESS_SCENES_H
#define WITNESS_SCENES_H

#include "witness.h"
#include <algorithm>
#include <limits>
#include <vector>

namespace witness {

enum Place { Nowhere, InHost, InPinned, InDevice, InManaged, InArray };

constexpr long Count = 1024, Size = Count * sizeof(int);

inline char *obtain(Place Where) {
  void *Block = nullptr;
  const cudaChannelFormatDesc Format = formatOf(sizeof(int));
  if (Where == InHost)
    Block = calloc(1, Size);
  else
    PREPARE(Where == InPinned   ? cudaMallocHost(&Block, Size)
            : Where == InDevice ? cudaMalloc(&Block, Size)
            : Where == InManaged
                ? cudaMallocManaged(&Block, Size)
                : cudaMallocArray((cudaArray_t *)&Block, &Format, Count));
  return static_cast<char *>(Block);
}

inline void release(char *Block, Place As) {
  Current->State = Outcome::Running;
  if (As == InHost)
    free(Block);
  else if (As == InPinned)
    CHECK(cudaFreeHost(Block));
  else if (As == InArray)
    CHECK(cudaFreeArray((cudaArray_t)Block));
  else
    CHECK(cudaFree(Block));
}

/// Ends the run, which passes if each element at \p Device is \p Value.
template <class T> void expectAll(const void *Device, T Value) {
  std::vector<T> Got(Size / sizeof(T));
  CHECK(cudaMemcpy(Got.data(), Device, Size, cudaMemcpyDefault));
  const long Wrong = Got.size() - std::count(Got.begin(), Got.end(), Value);
  if (Wrong)
    stop(Outcome::Failed, "%ld of %zu elements are %g, not %g", Wrong,
         Got.size(), double(Got[0]), double(Value));
  Trial::pass(Got.size(), "elements");
}

template <class T> void upload(void *To, T Value) {
  const std::vector<T> Data(Size / sizeof(T), Value);
  CHECK(cudaMemcpy(To, Data.data(), Size, cudaMemcpyDefault));
}

template <class T> void setValue(Trial &Run, T Value, bool Words) {
  char *Device = obtain(InDevice);
  if (Run.Fixed)
    upload(Device, Value);
  else if (Words)
    CHECK(cuMemsetD32(CUdeviceptr(Device), unsigned(Value), Count));
  else
    CHECK(cudaMemset(Device, int(Value), Size));
  expectAll(Device, Value);
}

static __device__ int DeviceVariable[2 * Count];

inline void nameSymbol(Trial &Run, Place Where, bool IsVariable, long Offset,
                       bool AsPointer) {
  static int HostVariable[Count];
  const char *Symbol = reinterpret_cast<const char *>(DeviceVariable);
  char *Address;
  PREPARE(cudaGetSymbolAddress((void **)&Address, DeviceVariable));
  const char *Given = !IsVariable ? obtain(Where)
                      : Where == InHost
                          ? reinterpret_cast<const char *>(HostVariable)
                          : Symbol + Offset;
  const std::vector<int> Data(Count, 7);
  if (AsPointer)
    CHECK(cudaMemcpy(Run.Fixed ? Address : const_cast<char *>(Symbol),
                     Data.data(), Size, cudaMemcpyHostToDevice));
  else
    CHECK(cudaMemcpyToSymbol(
        static_cast<const void *>(Run.Fixed ? Symbol : Given), Data.data(),
        Size));
  expectAll(Address, 7);
}

/// The second round takes a size that is just too large for \p Narrow.
template <class Narrow> void narrow(Trial &Run, long Least) {
  const long Limit = std::numeric_limits<Narrow>::max();
  const long Needed =
      Run.pick("bytes", {std::min(Least, 2 * Limit), Limit + 2});
  const long Asked = Run.Fixed ? Needed : Narrow(Needed);
  void *Block;
  // A negative size looks like a full GPU, and here is the fault itself.
  Current->State = Outcome::Running;
  const cudaError_t Status = cudaMalloc(&Block, Asked);
  if (Status != cudaSuccess && Asked < 0)
    stop(Outcome::Failed, "%ld bytes became %ld, and cudaMalloc returned %s",
         Needed, Asked, cudaGetErrorName(Status));
  CHECK(Status);
  CHECK(cudaMemset(static_cast<char *>(Block) + Needed - 1, 0, 1));
  CHECK(cudaFree(Block));
  Trial::pass(Needed, "bytes");
}

/// Frees a block as if it were in \p FreedAs, or with Nowhere copies from it.
inline void endOrUse(Trial &Run, Place Where, bool IsFreed, Place FreedAs,
                     long Offset) {
  char *Block = obtain(Where);
  if (IsFreed && !Run.Fixed)
    release(Block, Where);
  std::vector<int> Got(Count);
  if (FreedAs != Nowhere)
    release(Block + (Run.Fixed ? 0 : Offset), Run.Fixed ? Where : FreedAs);
  else if (Where == InArray)
    CHECK(cudaMemcpy2DFromArray(Got.data(), Size, (cudaArray_t)Block, 0, 0,
                                Size, 1, cudaMemcpyDeviceToHost));
  else if (Where == InDevice || Where == InManaged)
    CHECK(cudaMemcpy(Got.data(), Block, Size, cudaMemcpyDeviceToHost));
  else
    CHECK(cudaMemcpy(obtain(InDevice), Block, Size, cudaMemcpyHostToDevice));
  Trial::pass(1, "calls");
}

static __global__ void readOne(const volatile char *From) { (void)*From; }

inline void reach(Trial &Run, Place Where, bool FromKernel) {
  const volatile char *Block = obtain(!Run.Fixed   ? Where
                                      : FromKernel ? InDevice
                                                   : InHost);
  Current->State = Outcome::Running;
  if (FromKernel)
    readOne<<<1, 1>>>(Block);
  else
    (void)*Block;
  CHECK(cudaDeviceSynchronize());
  Trial::pass(1, "reads");
}

inline void uploadTwice(Trial &Run, bool ToOnePlace) {
  char *First = obtain(InDevice);
  upload(First, 1);
  upload(ToOnePlace && !Run.Fixed ? First : obtain(InDevice), 2);
  expectAll(First, 1);
}

inline void allocateInto(Trial &Run, bool GivesAddress) {
  int *Device = nullptr;
  CHECK(cudaMalloc(Run.Fixed || GivesAddress ? &Device : (int **)Device, Size));
  upload(Device, 1);
  expectAll(Device, 1);
}

} // namespace witness

#endif
