// Which definition a name means.
#ifndef CUDATIDY_LINK_LINKER_H
#define CUDATIDY_LINK_LINKER_H

#include "ir/Module.h"

namespace cudatidy::engine {

/// Finds the one definition that a name in a module can mean.
class Linker {
public:
  explicit Linker(llvm::ArrayRef<const ir::Module *> Modules);

  struct Definition {
    const ir::Module *In = nullptr;
    const ir::Function *Function = nullptr;
    const ir::Variable *Global = nullptr;
  };
  /// \p Key is a nameHash(). Empty if there is no definition, or several that
  /// could be meant.
  Definition resolve(uint64_t Key, const ir::Module &From) const;

private:
  llvm::DenseMap<const ir::Module *, llvm::DenseMap<uint64_t, Definition>> Own;
  llvm::DenseMap<uint64_t, llvm::SmallVector<Definition, 1>> Shared;
};

} // namespace cudatidy::engine

#endif
