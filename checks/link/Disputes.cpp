#include "link/Disputes.h"
#include "llvm/ADT/SetVector.h"

namespace cudatidy::engine {

static bool isLaidOut(const ir::Type &T) {
  return !T.Key.empty() && (T.Size || !T.Fields.empty());
}

/// A class with a member of unknown type has no size, and guessed offsets.
static bool differ(const ir::Type &A, const ir::Type &B) {
  return (A.Size && B.Size && A.Size != B.Size) ||
         !llvm::equal(A.Fields, B.Fields,
                      [](const ir::Field &X, const ir::Field &Y) {
                        return X.Offset == Y.Offset;
                      });
}

Disputes::Disputes(llvm::ArrayRef<const ir::Module *> Modules) {
  llvm::DenseMap<llvm::StringRef, const ir::Type *> First;
  for (const ir::Module *M : Modules)
    for (const ir::Type &T : M->Types)
      if (isLaidOut(T) &&
          differ(*First.try_emplace(T.Key, &T).first->second, T))
        Layouts[nameHash(T.Key)];
  for (const ir::Module *M : Modules)
    for (const ir::Type &T : M->Types)
      if (isLaidOut(T) && has(nameHash(T.Key)))
        Layouts[nameHash(T.Key)][M] = &T;
}

uint64_t Disputes::hash() const {
  uint64_t Sum = 0;
  for (const auto &[Key, ByModule] : Layouts)
    for (auto [M, T] : ByModule) {
      Hasher Hash;
      Hash(Key, M->Path, T->Size);
      for (const ir::Field &Each : T->Fields)
        Hash(Each.Offset);
      Sum += Hash.result();
    }
  return Sum;
}

bool Disputes::divide(const ir::Module &Caller,
                      const ir::Function &Callee) const {
  if (Layouts.empty())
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
    if (auto Found = Layouts.find(nameHash(T->Key));
        Found != Layouts.end() && isLaidOut(*T))
      if (const ir::Type *Theirs = Found->second.lookup(&Caller);
          Theirs && differ(*Theirs, *T))
        return Answer->second = true;
    Reached.insert(T->Element);
    for (const ir::Field &Each : T->Fields)
      Reached.insert(Each.Of);
  }
  return false;
}

} // namespace cudatidy::engine
