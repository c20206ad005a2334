// Keeps one copy of each inline function, as a linker does.
#ifndef CUDATIDY_LINK_TWINS_H
#define CUDATIDY_LINK_TWINS_H

#include "ir/Module.h"
#include "llvm/ADT/DenseMap.h"

namespace cudatidy::ir {

class Twins {
public:
  /// Makes \p M borrow each function that an earlier module has too. Those
  /// modules must outlive it.
  void fold(Module &M);

private:
  llvm::DenseMap<uint64_t, Module::Loan> Known;
};

} // namespace cudatidy::ir

#endif
