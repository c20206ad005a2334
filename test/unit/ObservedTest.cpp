#include "confirm/observed/Geometry.h"
#include "confirm/observed/Ptx.h"
#include "llvm/ADT/StringExtras.h"
#include <gmock/gmock.h>
#include <random>
#include <set>

using namespace cudatidy::observed;
using llvm::StringRef;

namespace {

constexpr uint64_t Image = 0x70000;

/// `if (x < w) for (y = 0; y < 3; ++y) image[y * pitch / 4 + x] = image[0];`
constexpr StringRef Kernel = R"(.visible .entry k(
.param .u64 k_param_0,
.param .align 8 .b8 k_param_1[16]
)
{
.reg .pred %p<3>;
ld.param.u64 %rd1, [k_param_0];
ld.param.v2.u32 {%r1, %r2}, [k_param_1+8];
ld.param.u64 %rd2, [k_param_1];
mov.u32 %r3, %ctaid.x; // a comment; with a semicolon
mov.u32 %r4, %ntid.x;
mov.u32 %r5, %tid.x;
mad.lo.s32 %r6, %r3, %r4, %r5;
setp.ge.s32 %p1, %r6, %r2;
@%p1 bra $L__BB0_2;
cvta.to.global.u64 %rd3, %rd1;
ld.global.nc.f32 %f1, [%rd3];
mul.wide.s32 %rd4, %r6, 4;
add.s64 %rd5, %rd3, %rd4;
mov.u32 %r7, -3;
$L__BB0_1:
st.global.f32 [%rd5+-4], %f1;
add.s64 %rd5, %rd5, %rd2;
add.s32 %r7, %r7, 1;
setp.lt.s32 %p2, %r7, 0;
@%p2 bra $L__BB0_1;
$L__BB0_2:
ret;
})";

std::string bytesOf(std::vector<uint64_t> Words) {
  return {reinterpret_cast<const char *>(Words.data()), Words.size() * 8};
}

Footprint run(StringRef Code, uint64_t Pitch, uint64_t Width, uint64_t Blocks) {
  Launch L = {"k",
              {Blocks, 1, 1},
              {8, 1, 1},
              {bytesOf({Image}), bytesOf({Pitch, Width << 32})},
              {Side()}};
  L.Pointers[0].Address = Image;
  return footprintOf(llvm::to_vector(llvm::split(Code, '\n')), L);
}

/// \p Text with a few of its words dropped, swapped or made extreme.
std::string damaged(StringRef Text, std::mt19937 &Random) {
  llvm::SmallVector<StringRef> Words;
  Text.split(Words, ' ');
  constexpr StringRef Extremes[] = {"",  "0", "\n", "{",
                                    "[", ";", "|",  "ffffffffffffffff"};
  for (unsigned Count = 1 + Random() % 3; Count--;)
    Words[Random() % Words.size()] =
        Random() % 2 ? Words[Random() % Words.size()]
                     : Extremes[Random() % std::size(Extremes)];
  return llvm::join(Words, " ");
}

TEST(Ptx, FindsTheAddressesThatTheSourceWouldUse) {
  std::mt19937 Random(1);
  for (int Round = 0; Round < 20; ++Round) {
    const uint64_t Pitch = 4 * (Random() % 200), Width = 1 + Random() % 30;
    std::multiset<uint64_t> Wanted, Written;
    for (uint64_t X = 0; X < std::min<uint64_t>(Width, 24); ++X)
      for (uint64_t Y = 0; Y < 3; ++Y)
        Wanted.insert(Image + Y * Pitch + 4 * X - 4);
    const Footprint Found = run(Kernel, Pitch, Width, 3);
    for (const DeviceAccess &A : Found.Accesses)
      if (A.Writes && A.Pointer == Image && A.Bytes == 4)
        Written.insert(A.Address);
    EXPECT_TRUE(Found.IsComplete);
    EXPECT_EQ(Written, Wanted);
  }
}

TEST(Ptx, StopsAtABranchOnData) {
  std::string Code = Kernel.str();
  Code.insert(Code.find("mul.wide"),
              "setp.gt.f32 %p1, %f1, 0f00000000;\n@%p1 bra $L__BB0_2;\n");
  const Footprint Found = run(Code, 64, 4, 1);
  EXPECT_FALSE(Found.IsComplete);
  EXPECT_EQ(Found.Accesses.size(), 4U);
  EXPECT_THAT(Found.Accesses,
              testing::Each(testing::Field(&DeviceAccess::Writes, false)));
}

TEST(Ptx, TriesTheLastBlockOfALargeGrid) {
  constexpr uint64_t Blocks = 1 << 20;
  EXPECT_EQ(run(Kernel, 0, 8 * Blocks, Blocks).Accesses.back().Address,
            Image + 32 * Blocks - 8);
}

TEST(Ptx, TracesEachAccessOfDamagedCodeToAPointer) {
  std::mt19937 Random(2);
  for (int Round = 0; Round < 300; ++Round)
    for (const DeviceAccess &A :
         run(damaged(Kernel, Random), 64, 1, 1).Accesses)
      ASSERT_TRUE(A.Pointer == Image && A.Bytes);
}

constexpr StringRef Log = R"(cuda-tidy observations 1
object /app
address 010
line /src/a.cu:4 (discriminator 2)
process
stack 0
frame 10 /app
call cudaMallocPitch Stack=0 OutPointer=70000 OutPitch=200 Width=a0 Height=8
0 0
call cudaStreamCreateWithFlags Stack=0 OutPointer=90 Flags=1
1 0
call cudaMemcpy2DAsync Stack=0 Stream=90 Dst=70200 DstPitch=a0 Src=50000 SrcPitch=a0 Width=a0 Height=2 Kind=1 @70200:device:70000:1000 @50000:heap:50000:148
2 0
call cuLaunchKernel_ptsz Stack=0 Stream=0 Grid=1 Grid=1 Grid=1 Block=8 Block=1 Block=1 Kernel=k Parameter=8,70000 @70000:device:70000:1000
3 0
call cudaFree Stack=0 Dst=70000 @70000:device:70000:1000
4 0
call cudaMemset Stack=0 Dst=70000 Value=0 Width=8
5 ?
fault 0
frame 10 /app
end
)";

llvm::Expected<Recording> parse(StringRef Text) {
  return Recording::parse(llvm::MemoryBuffer::getMemBufferCopy(Text));
}

TEST(Recording, TracesPointersAndStreams) {
  const Recording Run = llvm::cantFail(parse(Log));
  const Process &P = *Run.Processes.at(0);
  ASSERT_EQ(P.Steps.size(), 6U);
  const Move &Copy = P.Steps[2].Op->Moves[0];
  EXPECT_EQ(P.Steps[2].Op->From->Lines.at(0).Line, 4U);
  EXPECT_EQ(misfitOf(Span(Copy, Copy.Dst)).Kind, Misfit::OffRows);
  EXPECT_TRUE(Span(Copy, Copy.Src).fillsBlock());
  EXPECT_EQ(P.Streams[P.Steps[2].Stream], Queue::NonBlocking);
  EXPECT_EQ(P.Streams[P.Steps[3].Stream], Queue::Blocking);
  EXPECT_EQ(P.Steps[5].Op->Moves[0].Dst.Freed, Copy.Dst.In);
  EXPECT_EQ(P.Steps[5].Status, Step::NeverReturned);
}

TEST(Recording, IsReadOrRefusedWhateverItsDamage) {
  std::mt19937 Random(3);
  unsigned Refused = 0, Moves = 0;
  for (int Round = 0; Round < 1000; ++Round) {
    std::optional<Recording> Run =
        llvm::expectedToOptional(parse(damaged(Log, Random)));
    Refused += !Run;
    if (!Run || Run->Processes.empty())
      continue;
    for (const Step &S : Run->Processes[0]->Steps)
      for (const Move &M : S.Op->Moves) {
        const Misfit Fault = misfitOf(Span(M, M.Dst));
        ASSERT_EQ(bool(Fault), !Fault.Text.empty());
        ++Moves;
      }
  }
  EXPECT_GT(Refused, 100U);
  EXPECT_GT(Moves, 100U);
}

TEST(Span, OverlapsOnlyWhereAByteIsShared) {
  std::mt19937 Random(4);
  const Block Memory = {Block::Device, Image, 4096};
  unsigned Overlaps = 0;
  for (int Round = 0; Round < 2000; ++Round) {
    Move Moves[2];
    std::set<uint64_t> Bytes[2];
    for (auto [M, Covered] : llvm::zip(Moves, Bytes)) {
      M.Dst.In = &Memory;
      M.Dst.Address = Image + Random() % 40;
      M.Width = 1 + Random() % 6;
      M.Height = 1 + Random() % 4;
      M.Dst.Pitch = M.Width + Random() % 6;
      for (uint64_t At = 0; At < M.Width * M.Height; ++At)
        Covered.insert(M.Dst.Address + At / M.Width * M.Dst.Pitch +
                       At % M.Width);
    }
    if (!Span(Moves[0], Moves[0].Dst).overlaps(Span(Moves[1], Moves[1].Dst)))
      continue;
    ++Overlaps;
    ASSERT_TRUE(llvm::any_of(Bytes[0],
                             [&](uint64_t At) { return Bytes[1].count(At); }));
  }
  EXPECT_GT(Overlaps, 200U);
}

} // namespace
