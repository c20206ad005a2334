#include "support/Progress.h"
#include "support/Text.h"
#include "llvm/Support/Process.h"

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
  const std::string Count = (Twine(Finished) + " of " + Twine(Total)).str();
  const std::string Name = printable(NameOf(InHand));
  if (Style == Lines) {
    Out << "cuda-tidy: " << Count << " done; " << Doing << ' ' << Name << '\n';
    return;
  }
  std::string Line(BarWidth * Finished / Total, '#');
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
