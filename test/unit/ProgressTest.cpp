#include "support/Progress.h"
#include <gmock/gmock.h>

namespace cudatidy {
namespace {

/// What is written for the second of four files, so long after the start.
std::string shownAfter(Progress::StyleType Style, int Seconds) {
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  Progress(
      Style, "parsing", 4, [](size_t) { return "b.cu"; }, Out)
      .show(1, 1, Progress::Clock::now() + std::chrono::seconds(Seconds));
  return Text;
}

TEST(Progress, BarNamesTheFileAndIsErased) {
  EXPECT_EQ(shownAfter(Progress::Bar, 0),
            "\r\033[K[#####...............] 1 of 4, parsing b.cu\r\033[K");
}

TEST(Progress, LogGetsALineOnlyAfterAWhile) {
  EXPECT_EQ(shownAfter(Progress::Lines, 0), "");
  EXPECT_EQ(shownAfter(Progress::Lines, 60),
            "cuda-tidy: 1 of 4 done; parsing b.cu\n");
  EXPECT_EQ(shownAfter(Progress::Silent, 60), "");
}

} // namespace
} // namespace cudatidy
