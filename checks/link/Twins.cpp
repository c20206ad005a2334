#include "link/Twins.h"
#include "ir/Nodes.h"
#include "llvm/ADT/Hashing.h"

namespace cudatidy::ir {

/// Macros may make one text into different functions. So does a global of the
/// module's own.
static uint64_t hashOfCode(const Function &F, const Module &In) {
  llvm::hash_code Hash = llvm::hash_combine(F.Key, F.At.path(), F.At.Offset);
  forEachNode(F.Body, [&](const Node &N) {
    if (N.Kind == Op::Global)
      Hash = llvm::hash_combine(Hash, In.Globals[N.Value].Key,
                                In.Globals[N.Value].Private ? &In : nullptr);
    else
      Hash = llvm::hash_combine(Hash, N.Kind, N.Value, N.Name, N.Kids.size(),
                                N.Of ? N.Of->Size : 0);
  });
  return uint64_t(Hash) >> 1;
}

void Twins::fold(Module &M) {
  for (Function &F : std::exchange(M.Functions, {})) {
    const uint64_t Hash = F.InHeader && !F.IsInternal ? hashOfCode(F, M) : 0;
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
