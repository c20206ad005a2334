#include "project/Guess.h"
#include "llvm/ADT/StringExtras.h"
#include <gmock/gmock.h>
#include <random>

namespace cudatidy {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// A unit of one file that is not on the disk.
struct Sample {
  explicit Sample(const std::string &Text, const char *Path = "/a.cu")
      : Main{Path, scanSource(Text), ""} {
    Tools.Cuda = Toolkit{"", "", 13000};
    File.MayGuess = true;
    File.Reads.Files = {&Main};
    File.Reads.Notes = &Notes;
    File.Calls = findCalls(Main, Text, {"COPY"});
  }

  Source Main;
  Notebook Notes;
  Unit File;
  Toolchain Tools;
};

std::vector<unsigned> callLines(const std::string &Text,
                                const char *Path = "/a.cu") {
  std::vector<unsigned> Lines;
  for (const CopyCall &Call : Sample(Text, Path).File.Calls)
    Lines.push_back(Call.Line);
  return Lines;
}

TEST(Calls, AreFoundInEachSpelling) {
  EXPECT_THAT(callLines("CHECK(cudaMemcpy(a, b, n, k));\r"
                        "return cuMemsetD8_v2(a, 0, n);\r\n"
                        "GPU(Memset)(a, 0, n);\n"
                        "if (a) COPY;\n"
                        "MUST cudaMemset(a, 0, n);"),
              ElementsAre(1, 2, 3, 4, 5));
  EXPECT_THAT(callLines("! i = cudaMemcpy(a, b, n)\n"
                        "function cudaMemcpy(a, b, n)\n"
                        "i = CUDAMEMCPY2D(a, b, n)\n",
                        "/a.cuf"),
              ElementsAre(3));
}

TEST(Guess, TakesSwitchesForCudaThatAreNotTheCompilers) {
  Sample Code("#if _CUDA_ENABLED || _WITHGPU || _NVHPC_CUDA || __CUDA__\n"
              "#endif\n");
  EXPECT_THAT(Guesser(Code.File, Code.Tools).first().Macros,
              ElementsAre("_CUDA_ENABLED", "_WITHGPU"));
}

TEST(Calls, AreNotDeclarationsOrDeadText) {
  EXPECT_THAT(
      callLines("int cudaMemset(void *p, int, size_t);\n"
                "#define COPY cudaMemset(a, 0, n)\n"
                "puts(\"cudaMemset(a, 0, n)\"); cudaMalloc(&a, n);\n"
                "#if 0\n#ifdef A\ncudaMemset(a, 0, n);\n#endif\n#endif"),
      IsEmpty());
}

/// The macros that show a call which follows \p Lines, or "none".
std::string macrosFor(const std::string &Lines) {
  Sample One(Lines + "\ncudaMemset(a, 0, n);\n#endif\n");
  std::optional<Setting> How =
      Guesser(One.File, One.Tools).show(One.File.Calls.at(0), {});
  return How ? llvm::join(How->Macros, " ") : "none";
}

TEST(Guess, MakesTheLeastChange) {
  EXPECT_EQ(macrosFor("#if defined(A) || defined(B)"), "A");
  EXPECT_EQ(macrosFor("#if A && B && C"), "A B C");
  EXPECT_EQ(macrosFor("#if A && B && !C"), "A B");
  EXPECT_EQ(macrosFor("#if A > 4"), "A=5");
  EXPECT_EQ(macrosFor("#ifndef A\n#else"), "A");
  EXPECT_EQ(macrosFor("#define FAST 2\n#if MODE == FAST"), "MODE=FAST");
  EXPECT_EQ(macrosFor("#ifndef A\n#define A 1\n#endif\n#if !A"), "A=0");
  EXPECT_EQ(macrosFor("#ifdef A\n#define B\n#endif\n#ifdef B"), "A");
}

TEST(Guess, MakesNoBuildThatCannotBe) {
  EXPECT_EQ(macrosFor("#ifdef _MSC_VER"), "none");
  EXPECT_EQ(macrosFor("#if CUDART_VERSION < 9000"), "none");
  EXPECT_EQ(macrosFor("#define A 0\n#if A"), "none");
  EXPECT_EQ(macrosFor("#ifdef A\n#error no longer"), "none");
  EXPECT_EQ(macrosFor("#ifdef N\nint a[N];"), "none");
}

TEST(Guess, EachCallIsShownOrHasAnObstacleInAnyText) {
  llvm::SmallVector<llvm::StringRef> Pieces;
  llvm::SplitString("#if A|#ifdef B|#ifndef A|#elif B > 1|#else|#endif|#endif|"
                    "#define A B|#define B(|#undef A|#if (|#ifdef|#error|#|"
                    "#define C _Pragma(\"clang __debug crash\") 1|#if C|"
                    "cudaMemset(a, 0, n);|cudaMemset(a, 0, n);",
                    Pieces, "|");
  std::mt19937 Random(1);
  unsigned Hidden = 0;
  for (int Round = 0; Round < 100; ++Round) {
    std::string Text;
    for (int Left = 12; Left; --Left)
      Text += (Pieces[Random() % Pieces.size()] + "\n").str();
    Sample One(Text);
    Guesser Search(One.File, One.Tools);
    const View &First = Search.viewOf(Search.first());
    for (const CopyCall &Call : One.File.Calls) {
      Hidden += !First.holds(Call);
      EXPECT_NE(First.holds(Call), First.obstacle(Spot::of(Call)).has_value())
          << Text;
    }
  }
  EXPECT_GT(Hidden, 0U);
}

} // namespace
} // namespace cudatidy
