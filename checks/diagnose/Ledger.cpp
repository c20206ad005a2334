#include "diagnose/Ledger.h"

namespace cudatidy::rules {
namespace {

/// Functions are given by their Ids, and a site counts from its function's
/// text.
struct StoredSite {
  uint64_t In = 0;
  unsigned Offset = 0, Length = 0;
};

struct StoredRun {
  uint64_t Root = 0;
  unsigned Goal = 0;
  /// Positions among the stored answers.
  std::vector<unsigned> Asked;
  std::vector<uint64_t> Entered;
  std::vector<StoredSite> Reached;
  std::string Dropped;
  int64_t Steps = 0;
};

struct StoredLesson {
  engine::Question Of;
  std::vector<unsigned> Asked;
  std::vector<std::pair<uint64_t, std::pair<bool, bool>>> Silences;
};

struct StoredLedger {
  uint64_t Traits = 0;
  std::vector<std::pair<engine::Question, uint64_t>> Answers;
  std::vector<StoredRun> Runs;
  std::vector<StoredLesson> Lessons;
};

template <class Archive> void fields(Archive &A, StoredSite &S) {
  A(S.In, S.Offset, S.Length);
}
template <class Archive> void fields(Archive &A, StoredRun &R) {
  A(R.Root, R.Goal, R.Asked, R.Entered, R.Reached, R.Dropped, R.Steps);
}
template <class Archive> void fields(Archive &A, StoredLesson &L) {
  A(L.Of, L.Asked, L.Silences);
}
template <class Archive> void fields(Archive &A, StoredLedger &L) {
  A(L.Traits, L.Answers, L.Runs, L.Lessons);
}

const Site &textOf(const ir::Function &F) { return F.Facts.Cover.front(); }

/// The answers that still hold show that all these functions exist.
Outcome outcomeOf(StoredRun &Old, const engine::Program &Code) {
  Outcome Done{{}, {}, std::move(Old.Dropped), Old.Steps};
  for (uint64_t Id : Old.Entered)
    Done.Entered.push_back(Code.withId(Id));
  for (const StoredSite &At : Old.Reached) {
    const ir::Function &In = *Code.withId(At.In);
    Done.Reached.emplace_back(
        &In, Site{textOf(In).File, textOf(In).Offset + At.Offset, At.Length});
  }
  return Done;
}

} // namespace

Ledger::Ledger(engine::Analysis &Shared, uint64_t OtherTraits,
               llvm::StringRef Stored)
    : Code(Shared.Code), Fields(Shared.Fields),
      Traits(hashAll(Code.hashTraits(), OtherTraits)) {
  std::optional<StoredLedger> Old = unpack<StoredLedger>(Stored);
  if (!Old || Old->Traits != Traits)
    return;
  std::vector<unsigned> Numbers;
  llvm::BitVector Changed;
  for (const auto &[Q, Before] : Old->Answers) {
    Numbers.push_back(Code.Asked.number(Q));
    Changed.push_back(!Q.isOfSilence() && answer(Numbers.back()) != Before);
  }
  auto HasChanged = [&](unsigned At) { return Changed.test(At); };
  for (const StoredLesson &Each : Old->Lessons) {
    if (llvm::any_of(Each.Asked, HasChanged))
      continue;
    engine::FieldFacts::Lesson &Kept =
        Fields.Lessons[Code.Asked.number(Each.Of)];
    Kept.Silences.insert(Each.Silences.begin(), Each.Silences.end());
    Kept.Rests.resize(Code.Asked.size());
    for (unsigned At : Each.Asked)
      Kept.Rests.set(Numbers[At]);
  }
  // With its lesson lost, this runs the writers again.
  auto IsBrokenSilence = [&](unsigned At) {
    const auto &[Q, Before] = Old->Answers[At];
    return Q.isOfSilence() && answer(Numbers[At]) != Before;
  };
  for (StoredRun &Each : Old->Runs) {
    if (Each.Steps > limits::entryBudget(Code.size()) ||
        llvm::any_of(Each.Asked, HasChanged) ||
        llvm::any_of(Each.Asked, IsBrokenSilence))
      continue;
    for (unsigned &At : Each.Asked)
      At = Numbers[At];
    Runs[{Code.withId(Each.Root), Each.Goal}] = {outcomeOf(Each, Code),
                                                 std::move(Each.Asked)};
  }
}

uint64_t Ledger::answer(unsigned Question) {
  auto [Entry, IsNew] = Answers.try_emplace(Question);
  const engine::Question Q = Code.Asked[Question];
  if (IsNew)
    Entry->second = Q.isOfSilence() ? Fields.hashAnswer(Q) : Code.hashAnswer(Q);
  return Entry->second;
}

const Outcome *Ledger::reuse(const ir::Function &Root, Purpose Goal) {
  auto *Found = Runs.find({&Root, unsigned(Goal)});
  if (Found == Runs.end())
    return nullptr;
  Found->second.WasReused = true;
  return &Found->second.Done;
}

void Ledger::add(const ir::Function &Root, Purpose Goal, Outcome Done,
                 const engine::Footprint &Asked) {
  // A site outside its function could move without a change to that.
  if (!llvm::all_of(Done.Reached, [](const auto &Each) {
        return textOf(*Each.first).contains(Each.second);
      }))
    return;
  Run &New = Runs[{&Root, unsigned(Goal)}] = {std::move(Done), {}};
  llvm::append_range(New.Asked, Asked.set_bits());
}

bool Ledger::dropThrough(const Sight::Places &Places) {
  auto HoldsPlace = [&](const Site &Range) {
    auto InFile = Places.find(Range.path());
    if (InFile == Places.end())
      return false;
    auto Next = InFile->second.lower_bound(Range.Offset);
    return Next != InFile->second.end() && *Next <= Range.end();
  };
  bool WasReused = false;
  if (!Places.empty())
    Runs.remove_if([&](const std::pair<Key, Run> &Each) {
      const bool Passes =
          llvm::any_of(Each.second.Done.Entered, [&](const ir::Function *F) {
            return llvm::any_of(F->Facts.Cover, HoldsPlace);
          });
      WasReused |= Passes && Each.second.WasReused;
      return Passes;
    });
  return WasReused;
}

std::string Ledger::save() {
  StoredLedger New{Traits, {}, {}, {}};
  llvm::DenseMap<unsigned, unsigned> Positions;
  auto Store = [&](const auto &Questions) {
    std::vector<unsigned> Stored;
    for (unsigned Number : Questions) {
      auto [At, IsNew] = Positions.try_emplace(Number, New.Answers.size());
      Stored.push_back(At->second);
      if (const engine::Question Q = Code.Asked[Number]; IsNew)
        New.Answers.emplace_back(Q, answer(Number));
    }
    return Stored;
  };
  for (const auto &[Of, Each] : Runs) {
    StoredRun &Out = New.Runs.emplace_back();
    Out.Root = Code.about(*Of.first).Id;
    Out.Goal = Of.second;
    Out.Dropped = Each.Done.Dropped;
    Out.Steps = Each.Done.Steps;
    Out.Asked = Store(Each.Asked);
    for (const ir::Function *F : Each.Done.Entered)
      Out.Entered.push_back(Code.about(*F).Id);
    for (const auto &[In, At] : Each.Done.Reached)
      Out.Reached.push_back(
          {Code.about(*In).Id, At.Offset - textOf(*In).Offset, At.Length});
  }
  for (const auto &[Number, Each] : Fields.Lessons)
    if (!Each.Silences.empty())
      New.Lessons.push_back({Code.Asked[Number],
                             Store(Each.Rests.set_bits()),
                             {Each.Silences.begin(), Each.Silences.end()}});
  return pack(New);
}

} // namespace cudatidy::rules
