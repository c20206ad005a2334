#include "diagnose/Blame.h"
#include "diagnose/Origins.h"
#include "llvm/ADT/MapVector.h"
#include <queue>
#include <set>

namespace cudatidy::rules {

/// The step before \p At that the faulty part came from.
static const Step *before(const Step &At, const Suspicion &S) {
  if (At.Kind != Step::Computed)
    return At.From.get();
  auto Holds = [&](const Route &Operand) {
    return Operand && S.Within && dependsOn(Operand->Shape, S.Within);
  };
  if (Holds(At.Other))
    return At.Other.get();
  if (Holds(At.From) || (S.Within && At.From && !At.At && !At.Other))
    return At.From.get();
  // A pitch has no parts, but its operand shows where it came from.
  for (const Route &Operand : {At.From, At.Other})
    if (Operand && holdsPitch(Operand->Shape))
      return Operand.get();
  return nullptr;
}

std::vector<const Step *> routeOf(const Suspicion &S) {
  std::vector<const Step *> Steps;
  for (const Step *At = S.Culprit.get(); At; At = before(*At, S))
    Steps.push_back(At);
  return Steps;
}

/// The stretch of the route on which the value is the faulty one itself.
static llvm::ArrayRef<const Step *> culprits(llvm::ArrayRef<const Step *> Steps,
                                             const Suspicion &S) {
  if (S.Within) {
    // Skip the arithmetic that makes an index of it.
    auto IsAlone = [&](const Step *At) {
      const Term *T = At->Shape.asTerm();
      return T && T->Numerator > 0 &&
             (S.Within->Varies || !varies(At->Shape)) && At->Kind == Step::Read;
    };
    if (llvm::none_of(Steps, IsAlone))
      return {};
    auto Divides = [](const Step *At) {
      const Term *T = At->Shape.asTerm();
      return T && At->Kind == Step::Computed && !varies(At->Shape) &&
             At->From && At->From->Shape.asTerm() &&
             byteDegree(*T) < byteDegree(*At->From->Shape.asTerm());
    };
    Steps = Steps.drop_until(
        [&](const Step *At) { return IsAlone(At) || Divides(At); });
  }
  size_t Count = 0;
  while (Count < Steps.size() && Steps[Count++]->Kind != Step::Computed)
    ;
  return Steps.take_front(Count);
}

namespace {

/// Finds the steps all of whose uses lead to faults of one check.
class Exclusive {
public:
  void add(const Suspicion &S, llvm::ArrayRef<const Step *> Steps) {
    if (Steps.empty())
      return;
    ++Faulty[Steps.front()];
    for (auto [Later, Earlier] : llvm::zip(Steps, Steps.drop_front()))
      if (Before.try_emplace(Later, Earlier).second)
        Takes[Earlier].push_back(Later);
    std::string Cure = char('0' + S.Cure.Kind) + S.Cure.Type;
    for (const auto &[At, Replacement] : S.Cure.Edits)
      Cure += Replacement;
    for (const Step *At : culprits(Steps, S)) {
      Covers[At->At.key()].insert(&S);
      if (At->At.Editable)
        Evaluated[At->At.key()].insert({At, &S});
      Cures[At->At.key()].insert(Cure);
    }
  }

  void solve() {
    auto Shallower = [](const Step *A, const Step *B) {
      return A->Depth < B->Depth;
    };
    std::priority_queue<const Step *, std::vector<const Step *>,
                        decltype(Shallower)>
        Open(Shallower);
    for (auto [At, Count] : Faulty)
      Open.push(At);
    while (!Open.empty()) {
      const Step *At = Open.top();
      Open.pop();
      if (Faulty[At] != At->Uses)
        continue;
      if (At->At.Editable)
        ++Sites[At->At.key()];
      if (const Step *Earlier = Before.lookup(At);
          Earlier && !Faulty[Earlier]++)
        Open.push(Earlier);
    }
  }

  unsigned exclusiveAt(const Site &At) { return Sites[At.key()]; }
  size_t faultsThrough(const Site &At) { return Covers[At.key()].size(); }
  bool hasOneCure(const Site &At) { return Cures[At.key()].size() == 1; }

  /// The edits at \p At, if they are right for each evaluation of it.
  const Edits &safeEditsAt(const Step &At, const Sight &Seen) {
    auto [Entry, IsNew] = Settled.try_emplace(At.At.key());
    if (!IsNew || !hasOneCure(At.At))
      return Entry->second;
    std::optional<Edits> Agreed;
    for (auto [Each, S] : Evaluated[At.At.key()]) {
      std::vector<const Step *> Steps = routeOf(*S);
      const auto Sources = llvm::ArrayRef(Steps).drop_until(
          [Here = Each](const Step *On) { return On == Here; });
      Edits Own = editsAt(*Each, *S, Seen);
      if (Own.empty() || (Agreed && !areSame(*Agreed, Own)) ||
          !reachesOnlyFaults(*Each, *S, Takes, Seen) ||
          !hasOnlySeenSources(Sources, *S, Seen) ||
          mendsOnlyPart(Sources, *S, Takes, Seen))
        return Entry->second;
      Agreed = std::move(Own);
    }
    return Entry->second = Agreed.value_or(Edits());
  }

private:
  static bool areSame(const Edits &A, const Edits &B) {
    return llvm::equal(A, B, [](const auto &X, const auto &Y) {
      return X.first.key() == Y.first.key() && X.second == Y.second;
    });
  }

  Takers Takes;
  std::map<Site::Key, llvm::MapVector<const Step *, const Suspicion *>>
      Evaluated;
  std::map<Site::Key, Edits> Settled;
  llvm::MapVector<const Step *, unsigned> Faulty;
  llvm::DenseMap<const Step *, const Step *> Before;
  std::map<Site::Key, unsigned> Sites;
  std::map<Site::Key, std::set<const Suspicion *>> Covers;
  std::map<Site::Key, std::set<std::string>> Cures;
};

} // namespace

static bool isExpression(const Step &At) {
  return At.Kind == Step::Read || At.Kind == Step::Computed ||
         At.Kind == Step::SizeOf;
}

/// Where to warn if nothing can be edited: the last place that gives the value.
static void placeNearUse(Blame &V, llvm::ArrayRef<const Step *> Steps) {
  Site Statement;
  for (const Step *At : Steps) {
    // A struct's field as the call reads it has a name, and no place of its
    // own.
    bool IsField = At->Kind == Step::Read && !At->Name.empty();
    if (At->Kind == Step::Remembered || At->Kind == Step::Cleared ||
        (Statement && At->At && !Statement.contains(At->At)))
      return;
    if (!At->At || IsField)
      continue;
    if (isExpression(*At)) {
      V.At = At->At;
      V.AtCulprit = At->At.Editable;
      V.In = At->In;
      V.During = At->During;
      return;
    }
    // The struct that it copies may be built in the same statement.
    if (At->Kind == Step::Copied)
      V.At = Statement = At->At;
  }
}

/// Sets where \p V is reported. Returns the steps that could be edited, the one
/// at that place first.
static std::vector<const Step *> place(Blame &V, Exclusive &Group,
                                       const Sight &Seen,
                                       const Activation *Wrapper) {
  const Suspicion *S = V.Fault;
  std::vector<const Step *> Steps = routeOf(*S);
  llvm::ArrayRef<const Step *> Candidates = culprits(Steps, *S);
  V = {S, S->Op->At, false, {}, S->Op->In, S->Op->During};
  if (Wrapper) {
    V = {S,
         Wrapper->At,
         false,
         {},
         Wrapper->Caller->Function,
         Wrapper->Caller,
         Wrapper};
    Candidates = Candidates.drop_while(
        [&](const Step *At) { return Wrapper->encloses(At->During); });
  }
  // A clash is no one argument's fault.
  bool HasCulprit = !Wrapper || S->Clash.empty();
  if (HasCulprit)
    placeNearUse(V, Candidates);

  // One edit that mends many faults beats several; then the nearest wins.
  std::tuple<size_t, bool, bool> Best;
  std::vector<const Step *> Editable;
  for (const Step *At : Candidates) {
    if (!At->At.Editable || !(isExpression(*At) || At->Kind == Step::Copied) ||
        Group.exclusiveAt(At->At) != Seen.evaluations(At->At))
      continue;
    Editable.push_back(At);
    bool Belongs = Group.hasOneCure(At->At) && belongsAt(*At, *S);
    std::tuple Merit(Group.faultsThrough(At->At), Belongs, isExpression(*At));
    if (Merit <= Best || (!Belongs && !(isExpression(*At) && HasCulprit)))
      continue;
    Best = Merit;
    V = {S,      At->At,     isExpression(*At), {},
         At->In, At->During, Wrapper,           Belongs};
    std::rotate(Editable.begin(), Editable.end() - 1, Editable.end());
  }
  if (S->At && !Wrapper) {
    V.At = S->At;
    V.AtCulprit = S->At.Editable || S->Message.namesCulprit();
  }
  return Editable;
}

/// The faults that are one finding get one fix, which mends them all or none.
static void poolFixes(std::vector<Blame> &Blames) {
  std::map<std::pair<const Rule *, Site::Key>, std::vector<Blame *>> Findings;
  for (Blame &Each : Blames)
    Findings[{Each.Fault->Check, Each.At.key()}].push_back(&Each);
  for (auto &[Key, Faults] : Findings) {
    std::map<Site::Key, std::pair<Site, std::string>> All;
    bool IsWhole = true;
    for (const Blame *Each : Faults) {
      IsWhole &= !Each->Fix.empty();
      for (const auto &Edit : Each->Fix)
        IsWhole &= All.emplace(Edit.first.key(), Edit).first->second.second ==
                   Edit.second;
    }
    Edits Pooled;
    for (const auto &[At, Edit] : All) {
      IsWhole &= Pooled.empty() ||
                 Pooled.back().first.path() != Edit.first.path() ||
                 Pooled.back().first.end() <= Edit.first.Offset;
      Pooled.push_back(Edit);
    }
    for (Blame *Each : Faults)
      Each->Fix = IsWhole ? Pooled : Edits();
  }
}

std::vector<Blame> blame(llvm::ArrayRef<const Suspicion *> Faults,
                         const Sight &Seen, const Callers *Calls) {
  std::map<const Rule *, Exclusive> Groups;
  for (const Suspicion *S : Faults)
    Groups[S->Check].add(*S, routeOf(*S));
  for (auto &[Key, Group] : Groups)
    Group.solve();

  std::vector<Blame> Blames;
  for (const Suspicion *S : Faults) {
    Exclusive &Group = Groups[S->Check];
    Blame &V = Blames.emplace_back();
    V.Fault = S;
    // If a definition cannot be edited, its faulty uses may.
    for (const Step *At :
         place(V, Group, Seen, Calls ? Calls->wronglyCalled(*S) : nullptr))
      if (V.Fix.empty() && !Seen.hasUnseenCallers(*At->In, At->At) &&
          isSameInEveryBuild(*S, At->At, Seen))
        V.Fix = Group.safeEditsAt(*At, Seen);
    if (Edits Other =
            V.Fix.empty() && !V.Wrapper ? editsOffRoute(*S, Seen) : Edits();
        !Other.empty() && isSameInEveryBuild(*S, Other.front().first, Seen))
      V.Fix = std::move(Other);
    if (!V.Fix.empty() && !hasSteadyPremises(*S, V.Fix.front().first, Seen))
      V.Fix.clear();
  }
  // Rows that are written and read at one wrong stride still meet; mending
  // half of that would part them.
  std::set<std::pair<const Rule *, const Symbol *>> Unmended;
  for (const Blame &V : Blames)
    if (V.Fix.empty() && V.Fault->Within)
      Unmended.emplace(V.Fault->Check, V.Fault->Within);
  for (Blame &V : Blames)
    if (Unmended.count({V.Fault->Check, V.Fault->Within}))
      V.Fix.clear();
  poolFixes(Blames);
  return Blames;
}

} // namespace cudatidy::rules
