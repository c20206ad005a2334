// Runs the entry points and the checks, and settles what is reported.
#include "diagnose/Blame.h"
#include "diagnose/Ledger.h"
#include "diagnose/Triage.h"
#include "engine/Interpreter.h"
#include "ir/Serialize.h"
#include "ir/Verify.h"
#include "semantics/Semantics.h"
#include "llvm/Support/thread.h"
#include <set>

namespace cudatidy {

namespace {

using namespace rules;
using Functions = std::vector<const ir::Function *>;

// Calls are followed on the native stack, thousands deep.
constexpr unsigned StackBytes = 512 << 20;

/// One run from one entry point.
struct Entry {
  explicit Entry(engine::Analysis &Shared)
      : Values(Shared, /*Learning=*/false) {}

  engine::World Values;
  Trace Events;
  std::deque<Suspicion> Suspicions;
};

class Driver {
public:
  Driver(llvm::ArrayRef<const ir::Module *> Group, const Settings &Config,
         llvm::StringRef Stored)
      : Shared(Group, semantics::callApi), Code(Shared.Code), Config(Config),
        Seen(Group, Code),
        Earlier(Shared, Seen.hashDebugMacros(), Config.Dumps ? "" : Stored) {
    if (dumps(DumpIR))
      for (const ir::Module *M : Group) {
        for (const ir::Function &F : M->Functions)
          ir::unpack(F, *M);
        if (llvm::Error Flaw = ir::verify(*M))
          Unfinished.emplace(M->Path, "the IR is malformed: " +
                                          toString(std::move(Flaw)));
        else
          ir::dump(*M, Dump);
      }
  }

  Report run();
  /// Whether that report is what a run with no ledger gives. If not, its ledger
  /// lacks the runs that must not be spared.
  bool isExact() const { return IsExact; }

private:
  bool dumps(DumpKind Kind) const { return Config.Dumps >> Kind & 1; }
  std::vector<const Suspicion *> runFrom(const ir::Function &F, Purpose Goal);
  void runChecks(const ir::Function &F, Entry &Run, Purpose Goal);
  void account(const ir::Function &Root, const Outcome &Done);
  void enter(const ir::Function &F);
  bool isLikeOneEntered(const ir::Function &F);
  void enterOnce(const Functions &Wave);
  bool mayHideRace(const ir::Function &F) const;
  bool mayHideStrictFault(const ir::Function &F) const;
  void enterAlone(const ir::Function &F);
  void enterAll();
  std::vector<Blame> settle(const Callers *Known);

  engine::Analysis Shared;
  const engine::Program &Code;
  const Settings &Config;
  const Functions Relevant = Code.relevant();
  /// The entries that have a fault, which points into them.
  std::vector<std::unique_ptr<Entry>> Faulty;
  std::vector<const Suspicion *> Faults;
  Callers Calls;
  /// The functions that were entry points, and that were run in any way.
  llvm::DenseSet<const ir::Function *> Roots, Entered;
  /// How many entry points were like each.
  llvm::DenseMap<const ir::Function *, unsigned> EnteredLike;
  /// The keys of those roots of which each module that includes them has a
  /// copy.
  std::set<std::pair<llvm::StringRef, Site::Key>> SharedRoots;
  Sight Seen;
  Ledger Earlier;
  bool IsExact = true;
  std::map<Site::Key, Site> Reached;
  std::map<std::string, std::string> Unfinished;
  Report Result;
  llvm::raw_string_ostream Dump{Result.Dump};
};

/// Runs \p F and the checks that serve \p Goal, unless the ledger knows that
/// they find nothing. Returns the faults.
std::vector<const Suspicion *> Driver::runFrom(const ir::Function &F,
                                               Purpose Goal) {
  ++Result.Runs;
  if (const Outcome *Known = Earlier.reuse(F, Goal)) {
    ++Result.Spared;
    Shared.Budget -= Known->Steps;
    if (Goal == Purpose::AllChecks)
      account(F, *Known);
    return {};
  }
  auto Run = std::make_unique<Entry>(Shared);
  Outcome Done;
  bool GaveUp = false;
  const engine::Footprint Asked = Code.Asked.watch([&] {
    const int64_t Before = Shared.Budget;
    engine::Interpreter Machine(Run->Values, &Run->Events);
    Machine.enter(Code.entryPoint(F));
    GaveUp = Machine.gaveUp();
    Done.Dropped = Machine.dropped();
    Done.Steps = Before - Shared.Budget;
    runChecks(F, *Run, Goal);
  });
  if (Goal == Purpose::AllChecks) {
    Done.Entered.assign(Run->Values.Entered.begin(), Run->Values.Entered.end());
    std::set<Site::Key> Listed;
    for (const Transfer &T : Run->Events.all<Transfer>())
      if (T.At && (T.Does == api::Action::Copy || T.Does == api::Action::Set) &&
          Listed.insert(T.At.key()).second)
        Done.Reached.emplace_back(T.In, T.At);
    account(F, Done);
  }
  std::vector<const Suspicion *> Found;
  if (!Run->Suspicions.empty())
    Found = triage(Run->Events, Run->Suspicions, Config);
  if (!Found.empty())
    Faulty.push_back(std::move(Run));
  else if (!GaveUp)
    Earlier.add(F, Goal, std::move(Done), Asked);
  return Found;
}

/// No other check, and no fix of one, learns from a run for only some checks.
void Driver::runChecks(const ir::Function &F, Entry &Run, Purpose Goal) {
  Context C(Run.Events, Run.Values.Symbols, Config, Seen, Run.Suspicions);
  if (Goal != Purpose::AllChecks) {
    for (const Rule &Each : allRules())
      if (Goal == Purpose::Order ? Each.JudgesOrder : Each.JudgesAlone)
        C.run(Each);
    // An edit would also change what the callers in sight get.
    for (Suspicion &S : Run.Suspicions)
      if (Goal == Purpose::Alone)
        S.Cure = {};
    return;
  }
  Seen.add(Run.Values);
  if (dumps(DumpEvents) || dumps(DumpUnits))
    Dump << "entry " << F.Name << '\n';
  if (dumps(DumpEvents))
    dump(Run.Events, Dump);
  C.Log = dumps(DumpUnits) ? &Dump : nullptr;
  for (const Rule &Each : allRules())
    C.run(Each);
  Calls.add(Run.Events, Run.Suspicions);
}

void Driver::account(const ir::Function &Root, const Outcome &Done) {
  if (!Done.Dropped.empty())
    Unfinished.emplace(Code.about(Root).In->Path, Done.Dropped);
  Entered.insert_range(Done.Entered);
  for (const Site &At : llvm::make_second_range(Done.Reached))
    Reached.emplace(At.key(), At);
}

void Driver::enter(const ir::Function &F) {
  Roots.insert(&F);
  Seen.addRoot(F);
  llvm::append_range(Faults, runFrom(F, Purpose::AllChecks));
}

/// A caller that is out of sight may give \p F another kind of stream, and the
/// paths of those in sight may blur which memory it uses.
bool Driver::mayHideRace(const ir::Function &F) const {
  const engine::Program::Summary &About = Code.about(F);
  return !Roots.contains(&F) && !About.IsRepeat && Code.isOpen(F) &&
         (F.Facts.OmitsStream ||
          (F.Facts.QueuedMoves > 1 && About.Cost <= limits::CheapCallee));
}

/// Under Strict a function is judged by its own text too, since its callers'
/// values may hide how its sizes relate.
bool Driver::mayHideStrictFault(const ir::Function &F) const {
  const engine::Program::Summary &About = Code.about(F);
  return !Roots.contains(&F) && !About.IsRepeat && !F.Facts.Moves.empty() &&
         Config.Option && llvm::any_of(allRules(), [&](const Rule &Each) {
           return Each.JudgesAlone &&
                  Config.Option(Each.Name, "Strict", F.At.path()).value_or(0);
         });
}

void Driver::enterAlone(const ir::Function &F) {
  for (const Suspicion *S : runFrom(F, Purpose::Alone))
    if (S->Op->In == &F && llvm::none_of(Faults, [&](const Suspicion *Known) {
          return Known->Op->At.key() == S->Op->At.key();
        }))
      Faults.push_back(S);
}

/// Another instantiation with the same types has shown all that \p F can.
bool Driver::isLikeOneEntered(const ir::Function &F) {
  const engine::Program::Summary &About = Code.about(F);
  return About.Like && !About.HasChecks &&
         ++EnteredLike[About.Like] > (F.IsKernel && About.isMostlyArithmetic()
                                          ? 1
                                          : limits::LikeInstantiations);
}

void Driver::enterOnce(const Functions &Wave) {
  for (const ir::Function *F : Wave)
    if (Roots.insert(F).second && !isLikeOneEntered(*F) &&
        (F->IsInternal || SharedRoots.emplace(F->Key, F->At.key()).second))
      enter(*F);
}

/// Callers go first. What they ran is no entry point, and that is settled
/// between waves, so the order within one changes nothing.
void Driver::enterAll() {
  auto Those = [&](auto Test) {
    Functions Found;
    llvm::copy_if(Relevant, std::back_inserter(Found), Test);
    return Found;
  };
  for (bool Repeats : {false, true}) {
    auto Waits = [&](const ir::Function *F) {
      return Code.about(*F).IsRepeat == Repeats && !Entered.contains(F) &&
             !Roots.contains(F);
    };
    enterOnce(Those([&](const ir::Function *F) {
      return Waits(F) && Code.about(*F).Callers.empty() &&
             !Code.about(*F).AddressTaken;
    }));
    for (Functions Waiting; !(Waiting = Those(Waits)).empty();) {
      Functions Next = Those([&](const ir::Function *F) {
        return Waits(F) && llvm::none_of(Code.about(*F).Callers, [&](auto *By) {
                 return By != F && Waits(By);
               });
      });
      // Else only functions that call each other are left.
      enterOnce(Next.empty() ? Waiting : Next);
    }
  }
  // The values that its callers give may keep a function from a copy.
  enterOnce(Those([&](const ir::Function *F) {
    return !Code.about(*F).IsRepeat &&
           llvm::any_of(F->Facts.Moves, [&](const Site &At) {
             return !Reached.count(At.key());
           });
  }));
  // Its callers' values may hide what a wrapper shows when its file is alone.
  enterOnce(Those([&](auto *F) { return Code.isWrapperForOthers(*F); }));
  std::map<Site::Key, unsigned> RunsOfText;
  for (const ir::Function *F : Relevant)
    if (mayHideRace(*F) &&
        (F->IsInternal || SharedRoots.emplace(F->Key, F->At.key()).second) &&
        (!F->At || ++RunsOfText[F->At.key()] <= limits::LikeInstantiations))
      llvm::append_range(Faults, runFrom(*F, Purpose::Order));
  std::set<std::pair<llvm::StringRef, Site::Key>> Judged;
  for (const ir::Function *F : Relevant)
    if (mayHideStrictFault(*F) && Judged.emplace(F->Key, F->At.key()).second)
      enterAlone(*F);
}

std::vector<Blame> Driver::settle(const Callers *Known) {
  // Another file may call an edited function rightly. Running it with no
  // caller shows whether the fault is its own.
  std::vector<Blame> Blames, Original;
  for (unsigned Round = 0; Round <= limits::FixRounds; ++Round) {
    Blames = blame(Faults, Seen, Known);
    llvm::SetVector<const ir::Function *> Open;
    for (Blame &Each : Blames)
      if (Each.WantsEdit && Code.isOpen(*Each.In) && !Seen.isRoot(*Each.In))
        Open.insert(Each.In);
    if (Round == 0)
      Original = Blames;
    if (Open.empty() || Round == limits::FixRounds)
      break;
    for (const ir::Function *F : Open)
      enter(*F);
  }

  // If several callers would each need the edit, the function is the mistake.
  std::map<Site::Key, std::set<Site::Key>> Moved;
  for (auto [Before, After] : llvm::zip(Original, Blames))
    Moved[Before.At.key()].insert(After.At.key());
  for (auto [Before, After] : llvm::zip(Original, Blames))
    if (Moved[Before.At.key()].size() > 1)
      After = Before;
  return Blames;
}

Report Driver::run() {
  enterAll();
  std::vector<Blame> InWrappers = settle(nullptr);
  std::vector<Blame> AtCallers = settle(&Calls);
  using Both = std::pair<const Blame *, const Blame *>;
  std::map<std::pair<llvm::StringRef, unsigned>, std::vector<Both>> ByPlace;
  for (auto [Number, AtCaller] : llvm::enumerate(AtCallers)) {
    const Blame &Inside =
        Number < InWrappers.size() ? InWrappers[Number] : AtCaller;
    const Blame &Placed =
        AtCaller.Wrapper && AtCaller.Wrapper->encloses(Inside.During) ? AtCaller
                                                                      : Inside;
    const Rule &Check = *Placed.Fault->Check;
    if (!isEnabled(Check, Placed.At, Config))
      continue;
    std::vector<Both> &Here = ByPlace[{Placed.At.path(), Placed.At.Offset}];
    llvm::erase_if(Here, [&](const Both &Other) {
      return supersedes(Check, *Other.first->Fault->Check);
    });
    if (llvm::none_of(Here, [&](const Both &Other) {
          const Rule &Rival = *Other.first->Fault->Check;
          return &Rival == &Check || supersedes(Rival, Check);
        }))
      Here.emplace_back(&Placed, &Inside);
  }
  for (const auto &[Place, Here] : ByPlace)
    for (auto [Placed, Inside] : Here)
      Result.Findings.push_back(render(*Placed, *Inside));
  for (const auto &[Key, At] : Reached)
    Result.Reached.push_back(placeOf(At));
  Result.Unfinished.assign(Unfinished.begin(), Unfinished.end());

  // Blame also asked how other calls reach each faulty statement.
  for (const Suspicion *S : Faults)
    Seen.consult(S->Op->At);
  IsExact = !Earlier.dropThrough(Seen.consulted());
  // Who pays for what entry points share depends on which of them are spared.
  if (Shared.Budget < 0)
    IsExact = !Result.Spared;
  else
    Result.Ledger = Earlier.save();
  return std::move(Result);
}

} // namespace

Report check(llvm::ArrayRef<const ir::Module *> Group, const Settings &Config) {
  Report Result;
  Result.Ledger = Config.Ledger;
  llvm::thread(std::optional<unsigned>(StackBytes), [&] {
    for (bool IsFirst = true;; IsFirst = false) {
      Driver Attempt(Group, Config, Result.Ledger);
      Result = Attempt.run();
      if (Attempt.isExact())
        return;
      if (!IsFirst)
        Result.Ledger.clear();
    }
  }).join();
  return Result;
}

} // namespace cudatidy
