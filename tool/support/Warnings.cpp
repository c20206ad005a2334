#include "support/Warnings.h"
#include "support/Text.h"
#include "llvm/ADT/StringSet.h"
#include <mutex>

using namespace llvm;

namespace cudatidy {

void warnOnce(const Twine &Message) {
  static std::mutex Lock;
  static StringSet<> Said;
  std::lock_guard Hold(Lock);
  if (auto [Text, IsNew] = Said.insert(Message.str()); IsNew)
    errs() << "cuda-tidy: warning: " << printable(Text->getKey()) << '\n';
}

} // namespace cudatidy
