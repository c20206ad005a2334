#include "confirm/observed/Claim.h"
#include "support/Text.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;
namespace path = llvm::sys::path;

namespace cudatidy::observed {

using api::Action;

void Tally::add(Verdict New) {
  auto Rank = [](const Verdict &V) {
    return std::pair(V.Kind == Refuted ? Inconclusive + 1 : V.Kind, V.IsByFit);
  };
  if (New.Kind == Refuted && New.IsByFit && !Unfit)
    Unfit = New.Evidence;
  if (!Best || Rank(New) < Rank(*Best))
    Best = std::move(New);
  if (Unfit && Best->Kind == Confirmed && Best->IsByFit)
    Best = say<Inconclusive>(
        "the correction fits one call and not another: {0}", *Unfit);
  else if (Unfit && Best->Kind == Latent && Best->IsByFit)
    Best = {Refuted, *Unfit, /*IsByFit=*/true};
}

namespace {
struct StatusRow {
  int Code;
  llvm::StringLiteral Name;
  enum CauseType : uint8_t { Arguments, Kernel, Other } Cause = Arguments;
};
} // namespace

/// The runtime and the driver give these the same numbers.
static constexpr StatusRow Statuses[] = {
    {1, "'invalid value'"},
    {2, "'out of memory'", StatusRow::Other},
    {12, "'invalid pitch value'"},
    {13, "'invalid symbol'"},
    {17, "'invalid device pointer'"},
    {21, "'invalid memcpy direction'"},
    {400, "'invalid handle'"},
    {700, "'illegal address'", StatusRow::Kernel},
    {709, "'context is destroyed'", StatusRow::Other},
    {716, "'misaligned address'", StatusRow::Kernel},
    {717, "'invalid address space'", StatusRow::Kernel},
    {900, "'not permitted during capture'", StatusRow::Other},
    {906, "'depends on a capturing stream'", StatusRow::Other},
};

static const StatusRow &rowOf(int Status) {
  static constexpr StatusRow Unnamed = {0, "an error", StatusRow::Other};
  const auto *Row = llvm::find_if(
      Statuses, [&](const StatusRow &Each) { return Each.Code == Status; });
  return Row == std::end(Statuses) ? Unnamed : *Row;
}

StringRef nameOfStatus(int Status) { return rowOf(Status).Name; }

/// A process may also be killed in a call, or crash in another thread.
static bool crashedIn(const Instance &Call) {
  if (Call.step().Status != Step::NeverReturned || !Call.In.Crashed)
    return false;
  const std::vector<SourceLine> &Own = Call.op().From->Lines;
  return !Own.empty() &&
         llvm::any_of(Call.In.Crashed->At->Lines, [&](const SourceLine &At) {
           return At.Line == Own[0].Line && At.Path == Own[0].Path;
         });
}

bool Instance::wasRejected() const {
  return rowOf(step().Status).Cause == StatusRow::Arguments || crashedIn(*this);
}

std::string Instance::outcome() const {
  const int Status = step().Status;
  if (Status == Step::NeverReturned)
    return crashedIn(*this) ? ", and crashed" : ", and never returned";
  return Status ? llvm::formatv(", and failed with {0} ({1})",
                                nameOfStatus(Status), Status)
                      .str()
                : "";
}

std::optional<int> Instance::deviceFault(bool Alone) const {
  auto IsRival = [&](const Step &S) {
    return Alone && !S.Status &&
           (S.Op->Does == Action::LaunchGraph ||
            (S.Op->Launched && S.Op->From != op().From));
  };
  auto Waits = [](const Step &S) {
    return S.Op->Does == Action::HostWait && !S.Op->Stream && !S.Op->Mark;
  };
  if (step().Status || Number >= In.Ordered)
    return std::nullopt;
  for (size_t At = Number; At-- && !Waits(In.Steps[At]);)
    if (IsRival(In.Steps[At]))
      return std::nullopt;
  for (size_t At = Number + 1; At < In.Ordered; ++At) {
    const Step &Later = In.Steps[At];
    if (rowOf(Later.Status).Cause == StatusRow::Kernel)
      return Later.Status;
    if (IsRival(Later) || Waits(Later))
      break;
  }
  return std::nullopt;
}

/// Many projects have a `kernel.cu` in each folder.
static bool isOtherFile(StringRef Seen, StringRef Own) {
  return path::is_absolute(Seen) && llvm::sys::fs::is_regular_file(Seen) &&
         llvm::expectedToOptional(readText(Seen)) !=
             llvm::expectedToOptional(readText(Own));
}

/// The run may have been built in another folder, or on another machine.
static std::vector<StringRef> pathsOf(const Recording &Run, StringRef Own) {
  std::vector<StringRef> Best;
  auto Namesakes = Run.Sources.find(path::filename(Own));
  if (Namesakes == Run.Sources.end())
    return Best;
  ptrdiff_t Longest = 0;
  for (StringRef Other : Namesakes->second) {
    if (isOtherFile(Other, Own))
      continue;
    llvm::SmallString<128> Plain = Other;
    path::remove_dots(Plain, /*remove_dot_dot=*/true);
    const ptrdiff_t Shared = std::distance(
        path::rbegin(Own), std::mismatch(path::rbegin(Own), path::rend(Own),
                                         path::rbegin(Plain), path::rend(Plain))
                               .first);
    if (Shared > Longest)
      Best.clear();
    if (Shared >= Longest)
      Best.push_back(Other);
    Longest = std::max(Longest, Shared);
  }
  return Best;
}

SiteMatcher::SiteMatcher(const Recording &Run, CallChain All, const Place *At)
    : Sites(std::move(All)) {
  llvm::erase_if(Sites, [](const SourceLines &L) { return L.OnDevice; });
  for (const SourceLines &Each : Sites) {
    if (At && At->Path == Each.Path && At->Line >= Each.First &&
        At->Line <= Each.Last)
      Blamed = Paths.size();
    Paths.push_back(pathsOf(Run, Each.Path));
  }
}

bool SiteMatcher::holds(size_t Site, const SourceLine &At) const {
  return At.Line >= Sites[Site].First && At.Line <= Sites[Site].Last &&
         llvm::is_contained(Paths[Site], At.Path);
}

size_t SiteMatcher::depthIn(const Stack &S) const {
  auto [Known, IsNew] = Depths.try_emplace(&S, 0);
  if (!IsNew || S.Lines.empty())
    return Known->second;
  size_t Depth = 0;
  auto Next = S.Lines.begin();
  for (size_t Site = 0; Site < Sites.size(); ++Site) {
    auto Found = std::find_if(Next, S.Lines.end(), [&](const SourceLine &At) {
      return holds(Site, At);
    });
    // A function that ends in the call leaves no frame of its own.
    const bool IsTailCall = !Site && Sites.size() > 1 && holds(1, S.Lines[0]);
    if (Found != S.Lines.end())
      Next = Found;
    else if (!IsTailCall && (!Site || Site == Blamed))
      return 0;
    Depth += Found != S.Lines.end() || IsTailCall;
  }
  return Known->second = Depth;
}

std::string SiteMatcher::whyUnseen() const {
  if (Sites.empty())
    return "no call from the host is known to lead to it";
  const StringRef File = path::filename(Sites[0].Path);
  if (Paths[0].empty())
    return llvm::formatv("no CUDA call was traced to {0}; if its code ran, add "
                         "-g to its build",
                         File);
  return llvm::formatv(
      "the call at {0}:{1} never ran{2}, or its line was optimised away", File,
      Sites[0].First, Blamed ? " from this caller" : "");
}

Verdict
Claim::judgeCalls(Filter Accepts,
                  llvm::function_ref<Verdict(const Instance &)> Judge) const {
  // A launch or an allocation is judged by running kernels' code.
  constexpr size_t Budget = 2000, CostOfKernels = 100;
  size_t Deepest = 0;
  for (const auto &P : Run.Processes)
    for (const Operation &Op : P->Operations)
      if (Accepts(Op))
        Deepest = std::max(Deepest, Site.depthIn(*Op.From));

  Tally Verdicts;
  bool SawAll = true;
  size_t Spent = 0;
  for (const auto &P : Run.Processes) {
    llvm::DenseSet<std::tuple<const Operation *, int, int>> Judged;
    SawAll &= P->IsWhole;
    for (auto [Number, S] : llvm::enumerate(P->Steps)) {
      if (!Deepest || Verdicts.isSettled())
        break;
      if (S.IsChange || Site.depthIn(*S.Op->From) != Deepest ||
          !Accepts(*S.Op) ||
          !Judged.insert({S.Op, S.Status, S.OpenCapture != 0}).second)
        continue;
      // A call that failed is the likeliest to show the fault.
      if (Spent >= (S.Status ? 2 * Budget : Budget)) {
        SawAll = false;
        continue;
      }
      Spent += S.Op->Launched || S.Op->Result ? CostOfKernels : 1;
      Verdicts.add(Judge({*P, Number}));
    }
  }
  if (!Verdicts.Best)
    return {Inconclusive, Site.whyUnseen()};
  if (Verdicts.Best->Kind == Refuted && (!SawAll || !Site.isWhole(Deepest)))
    return say<Inconclusive>("{0}; but {1}", Verdicts.Best->Evidence,
                             SawAll ? "the callers that the finding is about "
                                      "were not seen"
                                    : "there were too many calls to judge all");
  return *Verdicts.Best;
}

const Crash *Claim::crash() const {
  for (const auto &P : Run.Processes)
    if (P->Crashed && Site.depthIn(*P->Crashed->At))
      return &*P->Crashed;
  return nullptr;
}

Verdict Claim::denied(const llvm::Twine &Fact) const {
  const Guard *G = nullptr;
  if (const auto *T = std::get_if<Transfer>(&Proof.Written))
    G = T->Guards.get();
  for (; G; G = G->Older.get())
    if (!varies(Polynomial(G->Test)))
      return say<Inconclusive>("{0}; but the finding is about a branch that "
                               "this run may not have taken",
                               Fact.str());
  return {Refuted, Fact.str()};
}

bool isCallOf(const Transfer &T, const Operation &Op) {
  // The C++ overloads of the allocators call each other.
  return Op.Row && T.Call && !Op.Moves.empty() &&
         (T.isAllocation() ? Op.Does == T.Does : Op.Name == T.Call->CudaName);
}

std::string describe(const Operation &Op) {
  if (Op.Launched) {
    const std::string Whole = llvm::demangle(Op.Launched->Kernel);
    StringRef Name = Whole;
    Name.consume_front("void ");
    Name.consume_front("(anonymous namespace)::");
    return llvm::formatv("kernel '{0}'",
                         Name.substr(0, Name.find_first_of("(<")));
  }
  if (const auto &Lines = Op.From->Lines; !Lines.empty())
    return llvm::formatv("'{0}' at {1}:{2}", Op.Name,
                         path::filename(Lines[0].Path), Lines[0].Line);
  return llvm::formatv("'{0}'", Op.Name);
}

} // namespace cudatidy::observed
