// The checks that rules/ declares, in order.
#include "diagnose/Rule.h"
#include <numeric>

namespace cudatidy::rules {

#define CHECK(File) template <> Rule declare<Checks::File>();
#include "Checks.inc"
#undef CHECK

namespace {

struct Registry {
  Registry();

  std::vector<Rule> Rules;
  std::vector<CheckInfo> Infos;
  /// Whether the first supersedes the second, by their places in Rules.
  std::vector<std::vector<bool>> Beats;
};

Registry::Registry() {
  const std::vector<Rule> Declared = {
#define CHECK(File) declare<Checks::File>(),
#include "Checks.inc"
#undef CHECK
  };
  const size_t Count = Declared.size();
  std::vector<std::vector<bool>> Above(Count, std::vector<bool>(Count));
  for (auto [Number, Each] : llvm::enumerate(Declared)) {
    for (Checks Loser : Each.Beats)
      Above[Number][size_t(Loser)] = true;
    for (Checks Winner : Each.LosesTo)
      Above[size_t(Winner)][Number] = true;
  }
  for (size_t Via = 0; Via < Count; ++Via)
    for (std::vector<bool> &Row : Above)
      for (size_t Loser = 0; Row[Via] && Loser < Count; ++Loser)
        Row[Loser] = Row[Loser] || Above[Via][Loser];

  // A check supersedes more than any that it supersedes does.
  std::vector<size_t> Order(Count);
  std::iota(Order.begin(), Order.end(), 0);
  llvm::stable_sort(Order, [&](size_t A, size_t B) {
    return llvm::count(Above[A], true) > llvm::count(Above[B], true);
  });
  for (size_t Winner : Order) {
    if (Above[Winner][Winner])
      llvm::report_fatal_error(Declared[Winner].Name + " supersedes itself");
    Infos.push_back(Rules.emplace_back(Declared[Winner]));
    Beats.emplace_back();
    for (size_t Loser : Order)
      Beats.back().push_back(Above[Winner][Loser]);
  }
}

const Registry &registry() {
  static const Registry All;
  return All;
}

} // namespace

llvm::ArrayRef<Rule> allRules() { return registry().Rules; }

bool supersedes(const Rule &Winner, const Rule &Loser) {
  const Rule *First = allRules().data();
  return registry().Beats[&Winner - First][&Loser - First];
}

} // namespace cudatidy::rules

llvm::ArrayRef<cudatidy::CheckInfo> cudatidy::allChecks() {
  return rules::registry().Infos;
}
