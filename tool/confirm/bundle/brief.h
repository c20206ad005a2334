// The least that runs a witness, for one that stands alone in a bug report. It
// stands for witness.h and trial.h: it has one process, and counts wrong bytes.
#ifndef WITNESS_BRIEF_H
#define WITNESS_BRIEF_H

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda.h>
#include <cuda_runtime.h>
#include <list>
#include <vector>

namespace witness {

// clang-format off
#if CUDART_VERSION >= 13000
#define NO_DEPENDENCIES nullptr, nullptr, 0
#else
#define NO_DEPENDENCIES nullptr, 0
#endif

struct Outcome { enum { Running, Failed, Impossible } State; double Seconds; };
inline Outcome *Current = new Outcome;
inline const char *Verdict;
template <class... T> void stop(int State, const char *Format, T... Values) {
  printf("%s, ", State == Outcome::Failed ? Verdict : "inconclusive: in preparing");
  printf(Format, Values...), puts(""), fflush(stdout), _Exit(0);
}
inline void check(int Status, const char *Call, bool UnderTest) {
  if (Status) stop(UnderTest ? Outcome::Failed : Outcome::Impossible, "%s gave error %d", Call, Status);
}
#define CHECK(...) witness::check((__VA_ARGS__), #__VA_ARGS__, true)
#define PREPARE(...) witness::check((__VA_ARGS__), #__VA_ARGS__, false)

using Bytes = std::vector<unsigned char>;
constexpr unsigned Filler = 0xff;
inline long least(long A, long B) { return A < B ? A : B; }
inline long most(long A, long B) { return A < B ? B : A; }
inline long atLeastOne(long Count) { return Count > 1 ? Count : 1; }
template <class Field> void leaveUnset(Field &F) { memset(&F, 0x5a, sizeof F); }
inline CUcontext context() { CUcontext C; return cuCtxGetCurrent(&C), C; }
inline cudaStream_t stream() { return cudaStreamPerThread; }
inline long grantedPitch(long RowBytes) {
  void *Block; size_t Pitch;
  return PREPARE(cudaMallocPitch(&Block, &Pitch, atLeastOne(RowBytes), 2)), Pitch;
}
inline cudaChannelFormatDesc formatOf(long Size) {
  const int Bits = Size < 4 ? Size * 8 : 32;
  return {Bits, Size >= 8 ? Bits : 0, Size >= 16 ? Bits : 0, Size >= 16 ? Bits : 0, cudaChannelFormatKindUnsigned};
}

class Memory;
struct Region {
  Memory *In; long Offset, Pitch, SlicePitch;
  long at(long Y, long Z) const { return Offset + Y * Pitch + Z * SlicePitch; }
};
struct Extent {
  template <class W, class H = int, class D = int> Extent(W X, H Y = 1, D Z = 1) : Width(X), Height(Y), Depth(Z) {}
  long Width, Height, Depth;
};

class Memory {
public:
  const char *Name; char *Block; long Size, Guard; bool OnHost; Bytes Reference;
  cudaArray_t Handle; cudaExtent Shape; long Texel;
  char *data() const { return Block + Guard; }
  cudaArray_t array() const { return Handle; }
  bool isOnHost() const { return OnHost; }
  bool holds(long At, long Count) const { return At >= 0 && At + Count <= Size; }
  unsigned char *expected(long At) { return &Reference[Guard + At]; }
  Region rows(long At = 0, long Pitch = 0, long Rows = 0) { return {this, At, Pitch, Pitch * Rows}; }
  Region texels(long X = 0, long Y = 0, long Z = 0) {
    return rows(X + (Y + Z * Shape.height) * Shape.width * Texel, Shape.width * Texel, Shape.height);
  }
  void pointTo(const Memory &Target) {
    for (long At = 0; holds(At, 8); At += 8) *(char **)expected(At) = Target.data();
    move(Reference.data(), true);
  }
  void beginLike(Memory &Whole) {
    memcpy(expected(0), Whole.expected(0), least(Size, Whole.Size)), move(Reference.data(), true);
  }
  void move(void *Host, bool Up) {
    cudaMemcpy3DParms All = {};
    const size_t Row = Handle ? Shape.width * Texel : Reference.size();
    (Up ? All.srcPtr : All.dstPtr) = {Host, Row, Row, Shape.height};
    (Up ? All.dstPtr : All.srcPtr) = {Block, Row, Row, Shape.height};
    (Up ? All.dstArray : All.srcArray) = Handle, All.extent = Shape, All.kind = cudaMemcpyDefault;
    PREPARE(Handle ? cudaMemcpy3D(&All) : cudaMemcpy(Up ? Block : Host, Up ? Host : Block, Row, All.kind));
    PREPARE(cudaDeviceSynchronize());
  }
};

class Trial {
public:
  unsigned Round; bool Fixed; std::list<Memory> Buffers; char *New;
  static constexpr long Guard = 1 << 20;
  long pick(const char *, std::vector<long> Values) { return Values[Round]; }
  Memory &add(Memory M) {
    for (long At = 0; At < M.Size + 2 * M.Guard; ++At) M.Reference.push_back(rand() % 255);
    return M.move(M.Reference.data(), true), Buffers.emplace_back(std::move(M));
  }
  Memory &host(const char *Name, long Size) { return add({Name, new char[Size + 2 * Guard], Size, Guard, true}); }
  Memory &pinned(const char *Name, long Size) {
    return PREPARE(cudaMallocHost(&New, Size + 2 * Guard)), add({Name, New, Size, Guard, true});
  }
  Memory &device(const char *Name, long Size) {
    return PREPARE(cudaMalloc(&New, Size + 2 * Guard)), add({Name, New, Size, Guard});
  }
  Memory &pitched(const char *Name, long Row, long Rows) { return device(Name, grantedPitch(Row) * Rows); }
  Memory &symbol(const char *Name, const void *Variable) {
    size_t Size;
    PREPARE(cudaGetSymbolSize(&Size, Variable)), PREPARE(cudaGetSymbolAddress((void **)&New, Variable));
    return add({Name, New, long(Size)});
  }
  Memory &array(const char *Name, long Texel, long W, long H, long D, unsigned Flags = 0) {
    Memory M = {Name, nullptr, Texel * W * atLeastOne(H) * atLeastOne(D)};
    const cudaChannelFormatDesc Format = formatOf(M.Texel = Texel);
    PREPARE(cudaMalloc3DArray(&M.Handle, &Format, make_cudaExtent(W, H, D), Flags));
    return M.Shape = make_cudaExtent(W, atLeastOne(H), atLeastOne(D)), add(M);
  }
  void expectCopy(Region To, Region From, Extent Size) {
    for (long I = 0; I < Size.Width * Size.Height * Size.Depth; ++I) {
      const long X = I % Size.Width, Y = I / Size.Width % Size.Height, Z = I / Size.Width / Size.Height;
      if (To.In->holds(To.at(Y, Z) + X, 1) && (!From.In || From.In->holds(From.at(Y, Z) + X, 1)))
        *To.In->expected(To.at(Y, Z) + X) = From.In ? *From.In->expected(From.at(Y, Z) + X) : Filler;
    }
  }
  void expectSet(Region To, Extent Size) { expectCopy(To, {}, Size); }
  static void pass(long, const char *) {}
  void verify(long) {
    CHECK(cudaDeviceSynchronize());
    for (Memory &M : Buffers) {
      Bytes Got(M.Reference.size());
      long Wrong = (M.move(Got.data(), false), 0);
      for (size_t At = 0; At < Got.size(); ++At) Wrong += Got[At] != M.Reference[At];
      if (Wrong) stop(Outcome::Failed, "%ld bytes in or beside '%s' are wrong", Wrong, M.Name);
    }
  }
};

enum Claim { Fails, Forbidden, Slow };
inline int confirm(void (*Body)(Trial &), Claim Says, unsigned OwnRounds, unsigned Rounds) {
  for (int Crash : {SIGSEGV, SIGABRT}) signal(Crash, [](int) { stop(Outcome::Failed, "it crashed"); });
  for (unsigned Round = 0; Round < Rounds; ++Round) {
    Trial Corrected = {Round, true}, Written = {Round, false};
    Verdict = "inconclusive: as corrected", PREPARE(cudaFree(nullptr)), Body(Corrected);
    const double Fast = Current->Seconds;
    Verdict = Round < OwnRounds ? "confirmed: as written" : "latent: as written", Body(Written);
    if (Says == Slow && Current->Seconds >= 2 * Fast) stop(Outcome::Failed, "it is %.1f times as slow", Current->Seconds / Fast);
  }
  return puts(Says == Forbidden ? "tolerated: as written, it works" : "refuted: as written, it works") < 0;
}
// clang-format on

} // namespace witness

#endif
