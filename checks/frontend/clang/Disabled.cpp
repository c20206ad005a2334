#include "frontend/clang/Disabled.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cudatidy {

void DisabledText::watch(Preprocessor &Reader) {
  struct Watcher : PPCallbacks {
    explicit Watcher(DisabledText &Found) : Found(Found) {}
    void SourceRangeSkipped(SourceRange Text, SourceLocation) override {
      Found.EndOf[Text.getBegin()] = Text.getEnd();
    }
    DisabledText &Found;
  };
  Reader.addPPCallbacks(std::make_unique<Watcher>(*this));
}

bool DisabledText::contains(SourceLocation At) const {
  auto Next = EndOf.upper_bound(At);
  return Next != EndOf.begin() && At < std::prev(Next)->second;
}

} // namespace cudatidy
