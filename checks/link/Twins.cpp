#include "link/Twins.h"

namespace cudatidy::ir {

void Twins::fold(Module &M) {
  for (Function &F : std::exchange(M.Functions, {})) {
    const uint64_t Hash = F.Facts.Twin;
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
