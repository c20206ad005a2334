// Runs the analysis and the rules, and settles which faults are reported.
#include "diagnose/Blame.h"
#include "engine/Interpreter.h"
#include "rules/Fortran.h"
#include "rules/Queries.h"
#include "llvm/Support/thread.h"
#include <set>

namespace cudatidy {
namespace {

using namespace rules;

// Calls are followed on the native stack, thousands deep.
constexpr unsigned StackBytes = 512 << 20;
constexpr unsigned MaxFixRounds = 4;

struct Rule {
  CheckInfo Info;
  void (*Run)(Context &);
  /// The fault lies in how a value is written, whatever path leads to it. A
  /// fault that lies in which values meet is excused by any path that is right.
  bool PerMemory = false;
};

llvm::ArrayRef<Rule> allRules() {
  const OptionInfo Strict = {"Strict", 0, true};
  static const std::vector<Rule> Rules = {
      {{"cuda-graph-2d-array",
        "a 2D array in a graph copy that fails",
        {Strict}},
       checkGraph2DArray,
       true},
      {{"cuda-zero-extent", "a depth, height or width of zero", {}},
       checkZeroExtent,
       true},
      {{"cuda-pointer-as-data",
        "a pointer's or a vector's address where its data is meant",
        {}},
       checkPointerAsData,
       true},
      {{"cuda-elements-as-bytes",
        "an element count where bytes belong",
        {Strict}},
       checkElementsAsBytes,
       true},
      {{"cuda-bytes-as-elements",
        "bytes where elements, rows or slices belong",
        {Strict}},
       checkBytesAsElements,
       true},
      {{"cuda-pitch-as-index",
        "a byte pitch that indexes a typed pointer, or the converse",
        {}},
       checkPitchAsIndex,
       true},
      {{"cuda-truncated-pitch",
        "a pitch that loses a remainder or its upper bytes",
        {}},
       checkTruncatedPitch,
       true},
      {{"cuda-mismatched-pitch",
        "a pitch or slice height that is not the buffer's",
        {}},
       checkMismatchedPitch},
      {{"cuda-ignored-pitch", "pitched memory used as if it were packed", {}},
       checkIgnoredPitch},
      {{"cuda-incomplete-params",
        "a parameter struct with a field unset, or with both or neither of "
        "array and pointer",
        {}},
       checkIncompleteParams},
      {{"cuda-mismatched-size",
        "a size that does not fit the memory or its type",
        {}},
       checkMismatchedSize},
      {{"cuda-wrong-direction",
        "a direction that contradicts where the memory is",
        {Strict}},
       checkWrongDirection},
      {{"cuda-narrow-copy",
        "many short rows, or one call for each row",
        {{"MaxRowBytes", 16, false},
         {"MinRows", 65536, false},
         {"MinLoopRows", 16, false}}},
       checkNarrowCopy}};
  return Rules;
}

size_t rankOf(llvm::StringRef Check) {
  return llvm::find_if(allRules(),
                       [&](const Rule &R) { return R.Info.Name == Check; }) -
         allRules().begin();
}

/// One run of a statement; with \p Buffers, its paths that use the same memory.
using Alternatives = std::array<unsigned, 7>;

/// \p Sort tells an access from the pointer arithmetic at the same place.
Alternatives alternativesOf(const Operation &Op, unsigned Sort,
                            const Buffer *First, const Buffer *Second) {
  return {Sort,
          Op.Visit,
          Op.BatchEntry,
          Op.At.Offset,
          Op.At.Length,
          First ? First->Birth : 0,
          Second ? Second->Birth : 0};
}

/// The check for which a path like this is neither right nor wrong. For the
/// others it may be the only path that can be taken.
llvm::StringRef neutralFor(const Transfer &T) {
  if (T.Width.is(0))
    return "cuda-elements-as-bytes";
  bool LacksSide = T.Does == api::Action::Copy &&
                   llvm::any_of(sidesOf(T), [](const Side &Each) {
                     return Each.Is.Linear.State == Pointer::Null &&
                            Each.Is.Array.State == Pointer::Null;
                   });
  return LacksSide ? "cuda-mismatched-pitch" : "";
}

/// Whether \p S is more than another view of what \p Winner found.
bool isSeparate(llvm::StringRef Winner, const Suspicion &S) {
  // No size or pitch follows from a flat copy's direction.
  if (S.Check == "cuda-wrong-direction" && Winner != "cuda-pointer-as-data" &&
      std::get<Transfer>(S.Proof.Written).Dimensions == 1)
    return true;
  // A size in the wrong unit has a value, so it is none of the unset fields.
  return Winner == S.Check ||
         (S.Slot == "parameters" && (Winner == "cuda-elements-as-bytes" ||
                                     Winner == "cuda-bytes-as-elements"));
}

class Checker {
public:
  Checker(llvm::ArrayRef<const ir::Module *> Group, const Settings &Config)
      : W(std::make_shared<engine::World>(Group)), Config(Config) {}

  Report run();

private:
  void enter(const ir::Function &F);
  std::vector<Verdict> settle();
  void keepCertain(const Facts &Run, size_t First);
  bool isEnabled(llvm::StringRef Check, const Site &At) const {
    return At && (!Config.IsEnabled || Config.IsEnabled(Check, At.path()));
  }

  std::shared_ptr<engine::World> W;
  const Settings &Config;
  std::deque<Facts> Runs;
  std::deque<Suspicion> Suspicions;
  std::vector<const Suspicion *> Faults;
  llvm::DenseSet<const ir::Function *> Roots;
  std::set<std::string> Unfinished;
};

void Checker::enter(const ir::Function &F) {
  Roots.insert(&F);
  Facts &Run = Runs.emplace_back();
  engine::Interpreter Machine(*W, &Run);
  Machine.enter(F);
  if (Machine.gaveUp())
    Unfinished.insert(W->Code.about(F).In->Path);
  size_t First = Suspicions.size();
  Context C(Run, W->Symbols, Config, Suspicions);
  for (const Rule &Each : allRules()) {
    C.Check = &Each.Info;
    size_t Before = Suspicions.size();
    Each.Run(C);
    Suspicions.erase(
        std::remove_if(Suspicions.begin() + Before, Suspicions.end(),
                       [&](const Suspicion &S) { return !isAdmissible(C, S); }),
        Suspicions.end());
  }
  if (Suspicions.size() == First)
    Runs.pop_back();
  else
    keepCertain(Run, First);
}

/// Two conditions may be related in ways that are out of sight, so a fault on
/// one path is excused by another path that is right.
void Checker::keepCertain(const Facts &Run, size_t First) {
  std::map<Alternatives, unsigned> Paths;
  llvm::DenseMap<const Operation *, Alternatives> SameMemory, AnyMemory;
  llvm::DenseMap<const Operation *, std::array<const Buffer *, 2>> Memory;
  auto Count = [&](const Operation &Op, unsigned Sort, const Buffer *A,
                   const Buffer *B) {
    Memory[&Op] = {A, B};
    ++Paths[SameMemory[&Op] = alternativesOf(Op, Sort, A, B)];
    AnyMemory[&Op] = alternativesOf(Op, Sort, nullptr, nullptr);
    if (A || B)
      ++Paths[AnyMemory[&Op]];
  };
  std::map<std::pair<Alternatives, llvm::StringRef>,
           std::set<const Operation *>>
      Idle;
  for (const Transfer &T : Run.Transfers) {
    Count(T, 0, T.Dst.buffer(), T.Src.buffer());
    if (llvm::StringRef Check = neutralFor(T); !Check.empty())
      for (const Alternatives &Each : {SameMemory[&T], AnyMemory[&T]})
        Idle[{Each, Check}].insert(&T);
  }
  for (const Access &A : Run.Accesses)
    Count(A, 1, A.Where.Into.get(), nullptr);
  for (const Advance &A : Run.Advances)
    Count(A, 2, A.Base.Into.get(), nullptr);
  for (const NarrowPitch &P : Run.NarrowPitches)
    Count(P, 3, nullptr, nullptr);

  auto Found = llvm::drop_begin(Suspicions, First);
  auto Among = [&](const Suspicion &S) {
    return allRules()[rankOf(S.Check)].PerMemory ? SameMemory[S.Op]
                                                 : AnyMemory[S.Op];
  };
  std::map<std::tuple<Alternatives, llvm::StringRef, std::string>,
           std::set<const Operation *>>
      Wrong;
  for (const Suspicion &S : Found)
    Wrong[{Among(S), S.Check, S.Slot}].insert(S.Op);

  // The rules ran from the most specific on, so the first to claim one wins.
  llvm::DenseMap<const Operation *, llvm::StringRef> Claimed;
  llvm::DenseMap<const Buffer *, llvm::StringRef> Misallocated;
  for (const Suspicion &S : Found) {
    const std::set<const Operation *> &Faulty =
        Wrong[{Among(S), S.Check, S.Slot}];
    size_t Neutral =
        llvm::count_if(Idle[{Among(S), S.Check}],
                       [&](const Operation *Op) { return !Faulty.count(Op); });
    if (Faulty.size() + Neutral < Paths[Among(S)] ||
        !isEnabled(S.Check, S.Op->At) ||
        !isSeparate(Claimed.try_emplace(S.Op, S.Check).first->second, S) ||
        llvm::any_of(
            Memory[S.Op],
            [&](const Buffer *B) {
              return Misallocated.count(B) && Misallocated[B] != S.Check;
            }))
      continue;
    if (const auto *T = std::get_if<Transfer>(&S.Proof.Written);
        T && isAllocation(*T))
      Misallocated[T->Dst.buffer()] = S.Check;
    Faults.push_back(&S);
  }
}

std::vector<Verdict> Checker::settle() {
  // Another file may call an edited function rightly. Running it with no
  // caller shows whether the fault is its own.
  std::vector<Verdict> Verdicts, Original;
  for (unsigned Round = 0; Round <= MaxFixRounds; ++Round) {
    Verdicts =
        blame(Faults, [&](const Site &At) { return W->evaluations(At); });
    llvm::SetVector<const ir::Function *> Open;
    for (Verdict &V : Verdicts)
      if (V.Edited && !V.Fix.empty() && W->Code.isOpen(*V.Edited) &&
          !Roots.contains(V.Edited)) {
        Open.insert(V.Edited);
        V.Fix.clear();
      }
    if (Round == 0)
      Original = Verdicts;
    if (Open.empty() || Round == MaxFixRounds)
      break;
    for (const ir::Function *F : Open)
      enter(*F);
  }

  // If several callers would each need the edit, the function is the mistake.
  std::map<Site::Key, std::set<Site::Key>> Moved;
  for (auto [Before, After] : llvm::zip(Original, Verdicts))
    Moved[Before.At.key()].insert(After.At.key());
  for (auto [Before, After] : llvm::zip(Original, Verdicts))
    if (Moved[Before.At.key()].size() > 1)
      After = Before;
  return Verdicts;
}

Report Checker::run() {
  for (const ir::Function *F : W->Code.entries())
    if (!W->Entered.contains(F))
      enter(*F);
  // Its callers' values may hide what a wrapper shows when its file is alone.
  for (const ir::Function *F : W->Code.wrappers())
    if (!Roots.contains(F))
      enter(*F);
  std::vector<Verdict> Verdicts = settle();
  std::map<std::pair<llvm::StringRef, unsigned>, const Verdict *> ByPlace;
  for (const Verdict &V : Verdicts) {
    const Verdict *&Kept = ByPlace[{V.At.path(), V.At.Offset}];
    if (!Kept || rankOf(V.Fault->Check) < rankOf(Kept->Fault->Check))
      Kept = &V;
  }
  Report Result;
  for (auto [Place, V] : ByPlace) {
    if (!isEnabled(V->Fault->Check, V->At))
      continue;
    auto Proof = std::make_shared<Evidence>(V->Fault->Proof);
    Proof->Owner = W;
    Result.Findings.push_back(render(*V));
    Result.Findings.back().Proof = std::move(Proof);
  }
  Result.Unfinished.assign(Unfinished.begin(), Unfinished.end());
  return Result;
}

} // namespace

llvm::ArrayRef<CheckInfo> allChecks() {
  static const std::vector<CheckInfo> Checks = [] {
    std::vector<CheckInfo> All;
    for (const Rule &Each : allRules())
      All.push_back(Each.Info);
    return All;
  }();
  return Checks;
}

Report check(llvm::ArrayRef<const ir::Module *> Group, const Settings &Config) {
  Report Result;
  llvm::thread(std::optional<unsigned>(StackBytes), [&] {
    Result = Checker(Group, Config).run();
  }).join();
  return Result;
}

} // namespace cudatidy
