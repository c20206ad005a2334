#include "report/Hosted.h"
#include "select/Baseline.h"
#include "select/Changes.h"
#include <gtest/gtest.h>
#include <random>
#include <set>

using namespace cudatidy;

TEST(Changes, ARandomPatchTouchesJustItsAddedLines) {
  std::mt19937 Random(1);
  const std::pair<std::string, std::string> Names[] = {
      {"b/a.cu", "/top/a.cu"},
      {"b/my file.cu\t", "/top/my file.cu"},
      {R"("b/\303\251\t\"\\7.cu")", "/top/\303\251\t\"\\7.cu"}};
  for (int Round = 0; Round < 200; ++Round) {
    std::string Patch;
    std::set<std::pair<std::string, size_t>> Added;
    for (const auto &[Spelt, Path] : Names) {
      Patch += "diff --git x y\n--- x\n+++ " + Spelt + "\n";
      for (size_t Line = 1 + Random() % 9; Line < 40; Line += Random() % 9) {
        size_t Count = Random() % 3;
        Patch += "@@ -1 +" + std::to_string(Line) +
                 (Count == 1 ? "" : "," + std::to_string(Count)) +
                 " @@ f(a +1, b)\n--- a/old\n";
        for (; Count > 0; --Count) {
          Patch += "+++ b/a.cu\n";
          Added.emplace(Path, Line++);
        }
      }
    }
    Changes Changed;
    Changed.addPatch(Patch, "/top");
    for (const auto &[Spelt, Path] : Names)
      for (size_t Line = 1; Line < 50; ++Line)
        ASSERT_EQ(Changed.touch(Path, Line, Line),
                  Added.count({Path, Line}) > 0)
            << Path << ':' << Line << '\n'
            << Patch;
  }
}

TEST(Baseline, ACutOrDeepFileIsRefused) {
  const std::string Whole = R"({"version": 1, "accepted": [
      {"path": "a.cu", "check": "cuda-zero-extent", "fingerprint": "1f"}]})";
  auto Parse = [](const std::string &Json) {
    return llvm::expectedToOptional(Baseline::parse(Json, "/top/known.json"));
  };
  ASSERT_TRUE(Parse(Whole));
  EXPECT_EQ(Parse(Whole)->size(), 1u);
  for (size_t Length = 0; Length < Whole.size(); ++Length)
    EXPECT_FALSE(Parse(Whole.substr(0, Length)));
  EXPECT_FALSE(Parse(std::string(1000000, '[')));
}

TEST(Hosted, ColumnsCountUtf16CodeUnits) {
  auto ColumnAfter = [](llvm::StringRef Text) {
    return utf16Column(Text, Text.size());
  };
  EXPECT_EQ(ColumnAfter("first\r\nab"), 3u);
  EXPECT_EQ(ColumnAfter("\xef\xbb\xbfx"), 2u);
  EXPECT_EQ(ColumnAfter("\xc3\xa9\xf0\x9f\x98\x80"), 4u);
  EXPECT_EQ(ColumnAfter("\xe9 \xe9"), 4u);
}

TEST(Hosted, LineHashesAreGitHubs) {
  // What GitHub's upload computes for a file's last, empty line.
  EXPECT_EQ(lineHashes("x\n").back(), "c129715d7a2bc9a3:1");
  EXPECT_EQ(lineHashes("a = b;\nc\nd"), lineHashes("\ta=b;\r\n c\rd"));
  std::string Same;
  for (int Line = 0; Line < 60; ++Line)
    Same += "f();\n";
  std::vector<std::string> Hashes = lineHashes(Same);
  ASSERT_EQ(Hashes.size(), 61u);
  EXPECT_EQ(Hashes[1], Hashes[0].substr(0, Hashes[0].size() - 1) + "2");
}

TEST(Changes, UnchangedLinesAreTracedBack) {
  Changes Changed;
  Changed.addPatch("diff --git x y\n+++ b/a.cu\n@@ -2,3 +1,0 @@\n"
                   "@@ -7,0 +5,2 @@\n@@ -9 +8 @@\n",
                   "/top");
  for (auto [Now, Before] :
       {std::pair(1u, 1u), {2, 5}, {4, 7}, {7, 8}, {9, 10}})
    EXPECT_EQ(Changed.formerLine("/top/a.cu", Now), Before);
}
