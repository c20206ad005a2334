#include "link/Disputes.h"
#include "llvm/ADT/SetVector.h"

namespace cudatidy::engine {

Disputes::Disputes(llvm::ArrayRef<const ir::Module *> Modules) {
  llvm::DenseMap<llvm::StringRef, unsigned> FirstSizes;
  for (const ir::Module *M : Modules)
    for (const ir::Type &T : M->Types)
      if (!T.Key.empty() && T.Size &&
          FirstSizes.try_emplace(T.Key, T.Size).first->second != T.Size)
        Sizes[T.Key];
  for (const ir::Module *M : Modules)
    for (const ir::Type &T : M->Types)
      if (T.Size && has(T))
        Sizes[T.Key][M] = T.Size;
}

bool Disputes::divide(const ir::Module &Caller,
                      const ir::Function &Callee) const {
  if (Sizes.empty())
    return false;
  auto [Answer, IsNew] = Answers.try_emplace({&Caller, &Callee}, false);
  if (!IsNew)
    return Answer->second;
  llvm::SetVector<const ir::Type *> Reached;
  for (const ir::Variable &Each :
       llvm::ArrayRef(Callee.Locals).take_front(1 + Callee.Parameters))
    Reached.insert(Each.Of);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const ir::Type *T = Reached[Next];
    if (!T)
      continue;
    if (auto Found = Sizes.find(T->Key); Found != Sizes.end() && T->Size)
      if (unsigned Theirs = Found->second.lookup(&Caller);
          Theirs && Theirs != T->Size)
        return Answer->second = true;
    Reached.insert(T->Element);
    for (const ir::Field &Each : T->Fields)
      Reached.insert(Each.Of);
  }
  return false;
}

} // namespace cudatidy::engine
