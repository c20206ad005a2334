// Classes that two linked files lay out differently, as when a macro adds
// fields and only one file was parsed with it. Memory is known by offset, so
// what one file stores in such a class the other would read as another field.
#ifndef CUDATIDY_LINK_DISPUTES_H
#define CUDATIDY_LINK_DISPUTES_H

#include "ir/Module.h"
#include "llvm/ADT/DenseMap.h"

namespace cudatidy::engine {

class Disputes {
public:
  explicit Disputes(llvm::ArrayRef<const ir::Module *> Modules);

  /// \p Class is the nameHash() of a key.
  bool has(uint64_t Class) const { return Layouts.contains(Class); }
  /// Whether the parameters or the result of \p Callee lead to a class that
  /// \p Caller lays out in another way.
  bool divide(const ir::Module &Caller, const ir::Function &Callee) const;
  /// Changes when a disputed layout does.
  uint64_t hash() const;

private:
  /// For each disputed class, its layout in each module that defines it.
  llvm::DenseMap<uint64_t, llvm::DenseMap<const ir::Module *, const ir::Type *>>
      Layouts;
  mutable llvm::DenseMap<std::pair<const ir::Module *, const ir::Function *>,
                         bool>
      Answers;
};

} // namespace cudatidy::engine

#endif
