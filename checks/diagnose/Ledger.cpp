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

struct StoredLedger {
  uint64_t Traits = 0;
  std::vector<std::pair<engine::Question, uint64_t>> Answers;
  std::vector<StoredRun> Runs;
};

template <class Archive> void fields(Archive &A, StoredSite &S) {
  A(S.In, S.Offset, S.Length);
}
template <class Archive> void fields(Archive &A, StoredRun &R) {
  A(R.Root, R.Goal, R.Asked, R.Entered, R.Reached, R.Dropped, R.Steps);
}
template <class Archive> void fields(Archive &A, StoredLedger &L) {
  A(L.Traits, L.Answers, L.Runs);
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

Ledger::Ledger(const engine::Program &Code, uint64_t OtherTraits,
               llvm::StringRef Stored)
    : Code(Code), Traits(hashAll(Code.hashTraits(), OtherTraits)) {
  std::optional<StoredLedger> Old = unpack<StoredLedger>(Stored);
  if (!Old || Old->Traits != Traits)
    return;
  std::vector<unsigned> Numbers;
  llvm::BitVector Holds;
  for (const auto &[Q, Before] : Old->Answers) {
    Numbers.push_back(Code.Asked.number(Q));
    Holds.push_back((Answers[Numbers.back()] = Code.hashAnswer(Q)) == Before);
  }
  for (StoredRun &Each : Old->Runs) {
    if (Each.Steps > limits::entryBudget(Code.size()) ||
        !llvm::all_of(Each.Asked, [&](unsigned At) { return Holds[At]; }))
      continue;
    for (unsigned &At : Each.Asked)
      At = Numbers[At];
    Runs[{Code.withId(Each.Root), Each.Goal}] = {outcomeOf(Each, Code),
                                                 std::move(Each.Asked)};
  }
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

std::string Ledger::save() const {
  StoredLedger New{Traits, {}, {}};
  llvm::DenseMap<unsigned, unsigned> Positions;
  for (const auto &[Of, Each] : Runs) {
    StoredRun &Out = New.Runs.emplace_back();
    Out.Root = Code.about(*Of.first).Id;
    Out.Goal = Of.second;
    Out.Dropped = Each.Done.Dropped;
    Out.Steps = Each.Done.Steps;
    for (unsigned Number : Each.Asked) {
      auto [At, IsNew] = Positions.try_emplace(Number, New.Answers.size());
      Out.Asked.push_back(At->second);
      if (!IsNew)
        continue;
      auto Known = Answers.find(Number);
      New.Answers.emplace_back(Code.Asked[Number],
                               Known != Answers.end()
                                   ? Known->second
                                   : Code.hashAnswer(Code.Asked[Number]));
    }
    for (const ir::Function *F : Each.Done.Entered)
      Out.Entered.push_back(Code.about(*F).Id);
    for (const auto &[In, At] : Each.Done.Reached)
      Out.Reached.push_back(
          {Code.about(*In).Id, At.Offset - textOf(*In).Offset, At.Length});
  }
  return pack(New);
}

} // namespace cudatidy::rules
