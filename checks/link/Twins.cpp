#include "link/Twins.h"
#include "ir/Nodes.h"
#include "support/Limits.h"
#include "llvm/ADT/Hashing.h"

namespace cudatidy::ir {

namespace {

/// Macros may make one text into different functions. So does a global of the
/// module's own, and a callee that another program's header defines otherwise.
class Hasher {
public:
  explicit Hasher(const Module &In) : In(In) {
    for (const Function &F : In.Functions)
      if (F.InHeader)
        Inlines[F.Key] = &F;
  }

  uint64_t of(const Function &F) {
    return uint64_t(llvm::hash_combine(ofText(F), placesCalled(F, 0))) >> 1;
  }

private:
  llvm::hash_code ofText(const Function &F) const {
    llvm::hash_code Hash = llvm::hash_value(F.Key);
    forEachNode(F.Body, [&](const Node &N) {
      if (N.Kind == Op::Global)
        Hash = llvm::hash_combine(Hash, In.Globals[N.Value].Key,
                                  In.Globals[N.Value].Private ? &In : nullptr);
      else
        Hash = llvm::hash_combine(Hash, N.Kind, N.Value, N.Name, N.Kids.size(),
                                  N.Of ? N.Of->Size : 0);
    });
    return Hash;
  }

  /// Where \p F is written, and the inline functions that it leads to.
  llvm::hash_code placesCalled(const Function &F, unsigned Depth) {
    llvm::hash_code Hash = llvm::hash_combine(F.At.path(), F.At.Offset);
    if (auto [Entry, IsNew] = Places.try_emplace(&F, Hash);
        !IsNew || Depth > limits::TwinCalls)
      return Entry->second;
    forEachNode(F.Body, [&](const Node &N) {
      if (const Function *Callee =
              N.Kind == Op::Call ? Inlines.lookup(N.Name) : nullptr)
        Hash = llvm::hash_combine(Hash, placesCalled(*Callee, Depth + 1));
    });
    return Places[&F] = Hash;
  }

  const Module &In;
  llvm::DenseMap<llvm::StringRef, const Function *> Inlines;
  llvm::DenseMap<const Function *, llvm::hash_code> Places;
};

} // namespace

void Twins::fold(Module &M) {
  std::vector<uint64_t> Hashes;
  Hasher Code(M);
  for (const Function &F : M.Functions)
    Hashes.push_back(F.InHeader && !F.IsInternal ? Code.of(F) : 0);
  auto All = std::exchange(M.Functions, {});
  for (auto [F, Hash] : llvm::zip(All, Hashes)) {
    if (auto Found = Known.find(Hash); Found != Known.end()) {
      M.Borrowed.push_back(Found->second);
      continue;
    }
    const Function &Kept = M.Functions.emplace_back(std::move(F));
    if (Hash)
      Known[Hash] = {&M, &Kept};
  }
}

} // namespace cudatidy::ir
