#include "editors/Carry.h"

using namespace llvm;

namespace cudatidy {

Verdict carry(Verdict Old, StringRef Path, StringRef Before, StringRef After) {
  auto Common = [](const auto &A, const auto &B) -> size_t {
    return std::mismatch(A.begin(), A.end(), B.begin(), B.end()).first -
           A.begin();
  };
  const size_t Begin = Common(Before, After);
  const size_t End = Before.size() - Common(reverse(Before.drop_front(Begin)),
                                            reverse(After.drop_front(Begin)));
  // False if the edit touched it.
  auto Move = [&](Place &At) {
    if (At.Path != Path || At.Offset + At.Length < Begin)
      return true;
    const bool IsBehind = At.Offset > End;
    At.Offset += After.size() - Before.size();
    return IsBehind;
  };
  for (Finding &Each : std::exchange(Old.Findings, {})) {
    if (!Move(Each.At))
      continue;
    Each.Fix.clear();
    for (Note &Said : std::exchange(Each.Notes, {}))
      if (Move(Said.At))
        Each.Notes.push_back(std::move(Said));
    Old.Findings.push_back(std::move(Each));
  }
  Old.IsCarried = true;
  return Old;
}

} // namespace cudatidy
