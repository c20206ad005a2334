#include "diagnose/Blame.h"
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
      Before[Later] = Earlier;
    std::string Cure = char('0' + S.Cure.Kind) + S.Cure.Type;
    for (const auto &[At, Replacement] : S.Cure.Edits)
      Cure += Replacement;
    for (const Step *At : culprits(Steps, S)) {
      Covers[At->At.key()].insert(&S);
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

private:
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

std::vector<Blame> blame(llvm::ArrayRef<const Suspicion *> Faults,
                         llvm::function_ref<unsigned(const Site &)> Evaluations,
                         const Callers *Calls) {
  std::map<const Rule *, Exclusive> Groups;
  for (const Suspicion *S : Faults)
    Groups[S->Check].add(*S, routeOf(*S));
  for (auto &[Key, Group] : Groups)
    Group.solve();

  std::vector<Blame> Blames;
  for (const Suspicion *S : Faults) {
    Exclusive &Group = Groups[S->Check];
    std::vector<const Step *> Steps = routeOf(*S);
    llvm::ArrayRef<const Step *> Candidates = culprits(Steps, *S);
    Blame &V = Blames.emplace_back();
    V.Fault = S;
    V.At = S->Op->At;
    V.In = S->Op->In;
    V.During = S->Op->During;
    const Activation *Wrapper = Calls ? Calls->wronglyCalled(*S) : nullptr;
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
    if (!Wrapper || S->Clash.empty())
      placeNearUse(V, Candidates);

    // One edit that mends many faults beats several; then the nearest wins.
    std::tuple<size_t, bool, bool> Best;
    for (const Step *At : Candidates) {
      if (!At->At.Editable ||
          !(isExpression(*At) || At->Kind == Step::Copied) ||
          Group.exclusiveAt(At->At) != Evaluations(At->At))
        continue;
      Edits Fix = Group.hasOneCure(At->At) ? editsAt(*At, *S) : Edits();
      std::tuple Merit(Group.faultsThrough(At->At), !Fix.empty(),
                       isExpression(*At));
      bool MayGoUnmended = isExpression(*At) && (!Wrapper || S->Clash.empty());
      if (Merit <= Best || (Fix.empty() && !MayGoUnmended))
        continue;
      Best = Merit;
      V = {S,      At->At,     isExpression(*At), std::move(Fix),
           At->In, At->During, Wrapper,           true};
    }
    if (Wrapper)
      continue;
    if (S->Cure.Kind == Remedy::Always)
      V.Fix = S->Cure.Edits;
    if (V.Fix.empty() && S->Cure.Kind == Remedy::One)
      V.Fix = editsBeforeCall(*S);
    if (S->At) {
      V.At = S->At;
      V.AtCulprit = S->At.Editable || S->Message.namesCulprit();
    }
  }
  return Blames;
}

} // namespace cudatidy::rules
