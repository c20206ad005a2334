#include "support/Progress.h"
#include "support/Text.h"
#include "llvm/Support/Process.h"
#include <numeric>

using namespace llvm;

namespace cudatidy {

static constexpr StringLiteral EraseLine = "\r\033[K";
static constexpr size_t BarWidth = 20, UsualColumns = 80;
static constexpr std::chrono::seconds BetweenLines(30);

Progress::~Progress() {
  if (IsDrawn)
    Out << EraseLine;
}

void Progress::show(size_t Finished, size_t InHand, Clock::time_point Now) {
  if (Style == Silent || (Style == Lines && Now - LastLine < BetweenLines))
    return;
  LastLine = Now;
  auto Counted = [&](size_t Items) {
    return Sizes.empty() ? Items
                         : std::accumulate(Sizes.begin(), Sizes.begin() + Items,
                                           size_t(0));
  };
  const std::string Count =
      (Twine(Counted(Finished)) + " of " + Twine(Counted(Total))).str();
  const std::string Name = printable(NameOf(InHand));
  if (Style == Lines) {
    Out << "cuda-tidy: " << Count << " done; " << Doing << ' ' << Name << '\n';
    return;
  }
  std::string Line(BarWidth * Counted(Finished) / Counted(Total), '#');
  Line.resize(BarWidth, '.');
  Line = "[" + Line + "] " + Count + ", " + Doing.str() + " ";
  // A line that wraps could not be erased.
  const size_t Columns = sys::Process::StandardErrColumns();
  const size_t Room =
      std::max(Columns ? Columns : UsualColumns, Line.size() + 1) -
      Line.size() - 1;
  Out << (EraseLine + Line + StringRef(Name).take_back(Room)).str();
  IsDrawn = true;
}

} // namespace cudatidy
