// Runs the entry points and the checks, and settles what is reported.
#include "diagnose/Blame.h"
#include "diagnose/Triage.h"
#include "engine/Interpreter.h"
#include "ir/Handles.h"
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
  Driver(llvm::ArrayRef<const ir::Module *> Group, const Settings &Config)
      : Group(Group), Shared(Group, semantics::callApi), Code(Shared.Code),
        Config(Config), Seen(Group, Code) {
    if (dumps(DumpIR))
      for (const ir::Module *M : Group) {
        if (llvm::Error Flaw = ir::verify(*M))
          Unfinished.emplace(M->Path, "the IR is malformed: " +
                                          toString(std::move(Flaw)));
        else
          ir::dump(*M, Dump);
      }
  }

  /// Leaves out the entry points that cannot lead into Settings::Focus. False
  /// if it is not worth it.
  bool narrow();
  Report run();

private:
  bool dumps(DumpKind Kind) const { return Config.Dumps >> Kind & 1; }
  void enter(const ir::Function &F);
  bool isLikeOneEntered(const ir::Function &F);
  void enterOnce(const Functions &Wave);
  bool mayHideRace(const ir::Function &F) const;
  bool mayHideStrictFault(const ir::Function &F) const;
  void enterAside(const ir::Function &F, bool ForOrder);
  void enterAll();
  std::vector<Blame> settle(const Callers *Known);

  llvm::ArrayRef<const ir::Module *> Group;
  engine::Analysis Shared;
  const engine::Program &Code;
  const Settings &Config;
  Functions Relevant = Code.relevant();
  /// The functions that narrow() took out of those.
  llvm::DenseSet<const ir::Function *> LeftOut;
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
  std::map<Site::Key, Site> Reached;
  std::map<std::string, std::string> Unfinished;
  Report Result;
  llvm::raw_string_ostream Dump{Result.Dump};
};

void Driver::enter(const ir::Function &F) {
  Roots.insert(&F);
  auto Run = std::make_unique<Entry>(Shared);
  engine::Interpreter Machine(Run->Values, &Run->Events);
  Machine.enter(F);
  if (!Machine.dropped().empty())
    Unfinished.emplace(Code.about(F).In->Path, Machine.dropped());
  Entered.insert(Run->Values.Entered.begin(), Run->Values.Entered.end());
  Seen.add(F, Run->Values);
  for (const Transfer &T : Run->Events.all<Transfer>())
    if (T.At && (T.Does == api::Action::Copy || T.Does == api::Action::Set))
      Reached.emplace(T.At.key(), T.At);

  if (dumps(DumpEvents) || dumps(DumpUnits))
    Dump << "entry " << F.Name << '\n';
  if (dumps(DumpEvents))
    dump(Run->Events, Dump);
  Context C(Run->Events, Run->Values.Symbols, Config, Seen, Run->Suspicions);
  C.Log = dumps(DumpUnits) ? &Dump : nullptr;
  for (const Rule &Each : allRules())
    C.run(Each);
  Calls.add(Run->Events, Run->Suspicions);
  if (Run->Suspicions.empty())
    return;
  llvm::append_range(Faults, triage(Run->Events, Run->Suspicions, Config));
  Faulty.push_back(std::move(Run));
}

/// A caller that is out of sight may give \p F another kind of stream, and the
/// paths of those in sight may blur which memory it uses.
bool Driver::mayHideRace(const ir::Function &F) const {
  const engine::Program::Summary &About = Code.about(F);
  return !Roots.contains(&F) && !About.IsRepeat && Code.isOpen(F) &&
         ((About.OmitsStream && ir::streamParameter(F)) ||
          (About.QueuedMoves > 1 && About.Cost <= limits::CheapCallee));
}

/// Under Strict a function is judged by its own text too, since its callers'
/// values may hide how its sizes relate.
bool Driver::mayHideStrictFault(const ir::Function &F) const {
  const engine::Program::Summary &About = Code.about(F);
  return !Roots.contains(&F) && !About.IsRepeat && !About.Moves.empty() &&
         Config.Option && llvm::any_of(allRules(), [&](const Rule &Each) {
           return Each.JudgesAlone &&
                  Config.Option(Each.Name, "Strict", F.At.path()).value_or(0);
         });
}

/// No other check, and no fix of one, learns from this run.
void Driver::enterAside(const ir::Function &F, bool ForOrder) {
  auto Run = std::make_unique<Entry>(Shared);
  engine::Interpreter(Run->Values, &Run->Events).enter(F);
  Context C(Run->Events, Run->Values.Symbols, Config, Seen, Run->Suspicions);
  for (const Rule &Each : allRules())
    if (ForOrder ? Each.JudgesOrder : Each.JudgesAlone)
      C.run(Each);
  if (Run->Suspicions.empty())
    return;
  // An edit would also change what the callers in sight get.
  for (Suspicion &S : Run->Suspicions)
    if (!ForOrder)
      S.Cure = {};
  for (const Suspicion *S : triage(Run->Events, Run->Suspicions, Config))
    if (ForOrder ||
        (S->Op->In == &F && llvm::none_of(Faults, [&](const Suspicion *Known) {
           return Known->Op->At.key() == S->Op->At.key();
         })))
      Faults.push_back(S);
  Faulty.push_back(std::move(Run));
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

bool Driver::narrow() {
  if (Config.Focus.empty() || Group.size() == 1 ||
      Code.size() <= limits::SmallProgram)
    return false;
  llvm::SetVector<const ir::Function *> Wanted, InHeaders;
  for (const ir::Module *M : Group)
    if (Config.Focus.count(M->Path)) {
      for (const ir::Function &F : M->Functions)
        (F.InHeader ? InHeaders : Wanted).insert(&F);
      for (const ir::Module::Loan &Each : M->Borrowed)
        InHeaders.insert(Each.Is);
    }
  for (size_t I = 0; I < Wanted.size(); ++I)
    for (const ir::Function *Caller : Code.about(*Wanted[I]).Callers)
      Wanted.insert(Caller);
  llvm::erase_if(Relevant, [&](const ir::Function *F) {
    return !Wanted.contains(F) && !InHeaders.contains(F) &&
           LeftOut.insert(F).second;
  });
  return !LeftOut.empty();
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
             !Roots.contains(F) && !LeftOut.contains(F);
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
           llvm::any_of(Code.about(*F).Moves, [&](const Site &At) {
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
      enterAside(*F, /*ForOrder=*/true);
  std::set<std::pair<llvm::StringRef, Site::Key>> Judged;
  for (const ir::Function *F : Relevant)
    if (mayHideStrictFault(*F) && Judged.emplace(F->Key, F->At.key()).second)
      enterAside(*F, /*ForOrder=*/false);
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
  return std::move(Result);
}

/// Whether \p Found cites a module in focus, or lies in a file that one reads.
bool touches(const Finding &Found, llvm::ArrayRef<const ir::Module *> Group,
             const Settings &Config) {
  auto Holds = [&](const SourceFile &File) {
    return File.Path == Found.At.Path;
  };
  return llvm::any_of(Found.Notes,
                      [&](const Note &Each) {
                        return Config.Focus.count(Each.At.Path);
                      }) ||
         llvm::any_of(Group, [&](const ir::Module *M) {
           return Config.Focus.count(M->Path) && llvm::any_of(M->Files, Holds);
         });
}

} // namespace

Report check(llvm::ArrayRef<const ir::Module *> Group, const Settings &Config) {
  Report Result;
  llvm::thread(std::optional<unsigned>(StackBytes), [&] {
    std::optional<Driver> Run(std::in_place, Group, Config);
    const bool IsNarrow = Run->narrow();
    Result = Run->run();
    // Where a fault is blamed, and how it is fixed, depends on all the code.
    if (IsNarrow && llvm::any_of(Result.Findings, [&](const Finding &Found) {
          return touches(Found, Group, Config);
        }))
      Result = Run.emplace(Group, Config).run();
  }).join();
  return Result;
}

} // namespace cudatidy
