#include "ir/Nodes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace cudatidy::ir {

void forEachNode(const Node &Root,
                 llvm::function_ref<void(const Node &)> Callback) {
  llvm::SmallVector<const Node *, 32> Open = {&Root};
  while (!Open.empty()) {
    const Node *Next = Open.pop_back_val();
    Callback(*Next);
    for (const Node &Kid : llvm::reverse(Next->Kids))
      Open.push_back(&Kid);
  }
}

} // namespace cudatidy::ir
