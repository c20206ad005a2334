#include "support/Workers.h"
#include <csignal>
#include <gmock/gmock.h>
#include <unistd.h>

namespace cudatidy {
namespace {

using testing::HasSubstr;

/// Runs \p Bad between two items that work, and returns what it came to.
std::string outcomeOf(const Limits &Allowed, std::string (*Bad)()) {
  const std::string Large(1 << 20, 'x');
  std::vector<std::string> Outcomes(3);
  runIsolated(
      3, Allowed, Progress(Progress::Silent, "", 3, nullptr),
      [&](size_t I) { return I == 1 ? Bad() : Large; },
      [&](size_t I, llvm::Expected<std::string> Answer) {
        Outcomes[I] = Answer ? *Answer : toString(Answer.takeError());
      });
  EXPECT_TRUE(Outcomes[0] == Large && Outcomes[2] == Large);
  return Outcomes[1];
}

TEST(Workers, ACrashCostsOneItem) {
  EXPECT_THAT(outcomeOf({}, []() -> std::string { std::abort(); }),
              HasSubstr("crashed"));
}

TEST(Workers, AHangCostsOneItem) {
  EXPECT_THAT(outcomeOf({2, 2, 0}, [] { return std::to_string(pause()); }),
              HasSubstr("took more than 2 s"));
}

TEST(Workers, AMemoryBlowUpCostsOneItem) {
  if (LLVM_ADDRESS_SANITIZER_BUILD)
    GTEST_SKIP() << "memory is not limited under ASan";
  EXPECT_THAT(outcomeOf({2, 60, 256}, [] { return std::string(1 << 29, 'x'); }),
              HasSubstr("needed more than 256 MiB"));
}

} // namespace
} // namespace cudatidy
