// Tells the user that a long run is still at work, and on what.
#ifndef CUDATIDY_SUPPORT_PROGRESS_H
#define CUDATIDY_SUPPORT_PROGRESS_H

#include "llvm/Support/raw_ostream.h"
#include <chrono>
#include <vector>

namespace cudatidy {

class Progress {
public:
  using Clock = std::chrono::steady_clock;
  enum StyleType : uint8_t {
    Silent,
    /// One line that is drawn again and again, and then erased.
    Bar,
    /// A new line now and then, for a log.
    Lines
  };

  /// \p Doing is a word such as "parsing", and \p NameOf names an item.
  Progress(StyleType Style, llvm::StringRef Doing, size_t Total,
           std::function<std::string(size_t)> NameOf,
           llvm::raw_ostream &Out = llvm::errs())
      : Style(Style), Doing(Doing), Total(Total), NameOf(std::move(NameOf)),
        Out(Out) {}
  /// One that shows nothing.
  Progress() : Progress(Silent, "", 0, nullptr) {}
  ~Progress();

  void show(size_t Finished, size_t InHand,
            Clock::time_point Now = Clock::now());

  /// If each item stands for several, how many.
  std::vector<size_t> Sizes;

private:
  StyleType Style;
  llvm::StringRef Doing;
  size_t Total;
  std::function<std::string(size_t)> NameOf;
  llvm::raw_ostream &Out;
  Clock::time_point LastLine = Clock::now();
  bool IsDrawn = false;
};

} // namespace cudatidy

#endif
