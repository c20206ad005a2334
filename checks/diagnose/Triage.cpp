#include "diagnose/Triage.h"
#include <set>

namespace cudatidy::rules {

bool isEnabled(const Rule &Check, const Site &At, const Settings &Config) {
  return At && (!Config.IsEnabled || Config.IsEnabled(Check.Name, At.path()));
}

std::array<const Buffer *, 2> memoryOf(const Event &Op) {
  if (const auto *T = llvm::dyn_cast<Transfer>(&Op))
    return {T->Dst.buffer(), T->Src.buffer()};
  if (const auto *A = llvm::dyn_cast<Access>(&Op))
    return {A->Where.Into.get()};
  if (const auto *A = llvm::dyn_cast<Advance>(&Op))
    return {A->Base.Into.get()};
  return {};
}

namespace {

/// The events that are one run of one expression, each on a path of its own.
class Alternatives {
public:
  Alternatives(const Trace &Run, const std::deque<Suspicion> &Found) {
    for (const Suspicion &S : Found) {
      Paths[keyOf(*S.Op)];
      Wrong.emplace(S.Op, S.Check, S.Slot);
    }
    for (const Event &Op : Run.all())
      if (auto Wanted = Paths.find(keyOf(Op)); Wanted != Paths.end())
        Wanted->second.push_back(&Op);
  }

  /// Two conditions may be related in ways that are out of sight, so a fault on
  /// one path is excused by another path that is right.
  bool excuse(const Suspicion &S) const {
    if (S.Check->JudgesOrder)
      return false;
    return llvm::any_of(Paths.at(keyOf(*S.Op)), [&](const Event *Other) {
      const auto *T = llvm::dyn_cast<Transfer>(Other);
      return !Wrong.count({Other, S.Check, S.Slot}) &&
             !(T && S.Check->IsNeutral && S.Check->IsNeutral(*T)) &&
             (!S.Check->NeedsSameMemory || birthsOf(*Other) == birthsOf(*S.Op));
    });
  }

private:
  using Key = std::array<unsigned, 5>;
  static Key keyOf(const Event &Op) {
    return {Op.Sort, Op.When, Op.BatchEntry, Op.At.Offset, Op.At.Length};
  }
  static std::pair<unsigned, unsigned> birthsOf(const Event &Op) {
    auto [First, Second] = memoryOf(Op);
    return {First ? First->Birth : 0, Second ? Second->Birth : 0};
  }

  std::map<Key, std::vector<const Event *>> Paths;
  std::set<std::tuple<const Event *, const Rule *, llvm::StringRef>> Wrong;
};

} // namespace

std::vector<const Suspicion *> triage(const Trace &Run,
                                      const std::deque<Suspicion> &Found,
                                      const Settings &Config) {
  const Alternatives Others(Run, Found);
  llvm::DenseMap<const Event *, llvm::SmallVector<const Rule *, 1>> Claims;
  // What follows from a wrong allocation is no further mistake.
  llvm::DenseMap<const Buffer *, const Rule *> Misallocated;
  std::vector<const Suspicion *> Standing;
  for (const Suspicion &S : Found) {
    if ((!S.StandsAlone && Others.excuse(S)) ||
        !isEnabled(*S.Check, S.Op->At, Config) ||
        llvm::any_of(Claims[S.Op], [&](const Rule *Other) {
          return supersedes(*Other, *S.Check) && (Other->Explains & S.About);
        }))
      continue;
    Claims[S.Op].push_back(S.Check);
    if (llvm::any_of(memoryOf(*S.Op), [&](const Buffer *B) {
          const Rule *Other = Misallocated.lookup(B);
          return Other && supersedes(*Other, *S.Check);
        }))
      continue;
    if (const auto *T = llvm::dyn_cast<Transfer>(S.Op); T && T->isAllocation())
      Misallocated[T->Dst.buffer()] = S.Check;
    Standing.push_back(&S);
  }
  return Standing;
}

} // namespace cudatidy::rules
