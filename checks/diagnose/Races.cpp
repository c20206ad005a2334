#include "diagnose/Races.h"
#include "evidence/Remarks.h"
#include "ir/Handles.h"

namespace cudatidy::rules {

using api::Space;

/// The driver puts a pageable upload up to this size into the command itself.
constexpr int64_t InlineUploadBytes = 16 << 10;

static std::string nameOf(const Event &Op) {
  if (const auto *T = llvm::dyn_cast<Transfer>(&Op))
    return quoted(T->Name);
  if (const auto *Free = llvm::dyn_cast<Release>(&Op))
    return quoted(llvm::StringRef(Free->Call->Name).trim("[]"));
  if (const auto *Call = llvm::dyn_cast<UnseenCall>(&Op))
    return Call->Name.empty() ? "a call" : quoted(Call->Name);
  if (const auto *L = llvm::dyn_cast<Launch>(&Op)) {
    llvm::StringRef Name = L->Kernel.split('<').first.split('#').first;
    return Name.empty() || Name == L->In->Name || Name.contains("LaunchKernel")
               ? "a kernel"
               : "kernel " + quoted(Name);
  }
  return llvm::isa<Wait>(Op) ? "the graph" : "the host";
}

std::string nameOf(const Work &W) { return nameOf(*W.Op); }

std::string nameOf(const Stream &On) {
  constexpr size_t LongestName = 40;
  if (isDefault(On))
    return "the default stream";
  if (On.Kind == Stream::PerThread)
    return "the thread's stream";
  for (llvm::StringRef Name :
       {On.At.Editable ? On.At.text() : "",
        On.Handle ? llvm::StringRef(On.Handle->Name) : ""})
    if (!Name.empty() && Name.size() <= LongestName)
      return quoted(Name);
  return "another stream";
}

Remark remarkOnUse(const Work &W, const Region &Used) {
  const std::string Memory = nameOf(*Used.Memory);
  if (const auto *End = llvm::dyn_cast<ScopeEnd>(W.Op))
    return {End->At, Memory + " is declared here"};
  llvm::StringRef Verb = llvm::isa<Release>(W.Op)   ? "frees"
                         : W.Does == Race::Allocate ? "allocates"
                         : Used.IsOnlyArgument      ? "is given"
                         : Used.Writes              ? "writes"
                                                    : "reads";
  return {W.Op->At,
          llvm::formatv("{0} {1} {2} here{3}", nameOf(W), Verb, Memory,
                        W.isOnHost() ? "" : ", on " + nameOf(W.On))};
}

Remark remarkOnKind(const Stream &On) {
  if (!isNonBlocking(On))
    return {};
  return {On.Handle->At, "that stream is made non-blocking here"};
}

bool blameCallerForStream(Suspicion &S, const Work &Stray, const Trace &Run) {
  const Activation *Chosen = nullptr;
  for (const Activation *In = Stray.Op->During;
       Stray.On.At && In->Caller && In->At; In = In->Caller) {
    auto Given = Run.StreamGiven.find(In);
    if (Given == Run.StreamGiven.end() || !isDefault(Given->second))
      break;
    Chosen = In;
  }
  if (!Chosen || !isDefault(Stray.On))
    return false;
  S.At = Chosen->At;
  S.Because.push_back(
      {Stray.Op->At, nameOf(Stray) + " gets that call's stream here"});
  return true;
}

Race::Party partyOf(const Work &W, const Region &Used) {
  Race::Party P;
  // In a graph, the node stands for the launch.
  std::optional<Work> Node = workOf(*Used.By);
  P.Does = Node->Does;
  P.Writes = Used.Writes;
  P.IsAsync = W.IsAsyncCall;
  if (Space Other = Used.Writes ? Node->From : Node->To;
      Other == Space::Host || Other == Space::Pinned)
    P.OtherSide = Other;
  // What is not known to be pageable is taken to be as the call needs it.
  if (P.IsAsync && P.OtherSide == Space::Host &&
      Node->Regions[Used.Writes].Space != Space::Host)
    P.OtherSide = Space::Pinned;
  P.On = isDefault(W.On)     ? Race::Default
         : mayNotBlock(W.On) ? Race::NonBlocking
                             : Race::Blocking;
  return P;
}

Race raceOf(const Conflict &Found) {
  const Region &Shared = *Found.OfFirst;
  Race R;
  R.First = partyOf(*Found.First, Shared);
  R.Second = partyOf(*Found.Second, *Found.OfSecond);
  if (Shared.IsHostSide || Found.OfSecond->IsHostSide)
    R.Memory = Shared.Space == Space::Host ? Space::Host : Space::Pinned;
  R.Bytes = std::max<int64_t>(Shared.Bytes.asInteger().value_or(0), 0);
  return R;
}

llvm::StringRef luckOf(const Conflict &Found) {
  const Work &First = *Found.First;
  const Region &Shared = *Found.OfFirst;
  if (First.Does == Race::Allocate)
    return "because today's drivers map the memory at once";
  const bool DownloadsToPageable =
      First.isDownload() && First.Regions[0].Space == Space::Host;
  if (DownloadsToPageable || (Shared.IsHostSide && Shared.Space == Space::Host))
    return "because today's drivers copy pageable memory before they return";
  // Two streams on one staging buffer show that it is meant to be pinned.
  const bool IsStaged = Shared.Writes && !Found.Second->isOnHost();
  if (Shared.IsHostSide && Shared.Space != Space::Pinned && !IsStaged)
    return "if the memory is pageable, which today's drivers copy before they "
           "return";
  const bool IsSmallUpload =
      !First.IsAsyncCall && First.From == Space::Host &&
      Shared.Bytes.asInteger().value_or(INT64_MAX) <= InlineUploadBytes &&
      First.transfer()->isOneRow();
  return IsSmallUpload
             ? "because today's drivers finish a small pageable upload at once"
             : "";
}

bool endsMemory(const Conflict &Found) {
  return llvm::isa<Release, ScopeEnd>(Found.Second->Op) &&
         Found.OfSecond->Writes;
}

bool isAboutLifetime(const Conflict &Found) {
  return endsMemory(Found) || Found.First->Does == Race::Allocate ||
         (Found.Second->isOnHost() && Found.OfSecond->Writes);
}

/// Whether a wait for \p Earlier, just before its second operation, would also
/// order \p Later.
static bool mends(const Conflict &Earlier, const Conflict &Later) {
  if (Earlier.First->Op->When == Later.First->Op->When)
    return true;
  const Event &Waiting = *Earlier.Second->Op;
  const bool ServesBoth = Earlier.Second->isOnHost() ||
                          (!Later.Second->isOnHost() &&
                           mayBeSame(Earlier.Second->On, Later.Second->On));
  return ServesBoth && mayBeSame(Earlier.First->On, Later.First->On) &&
         Earlier.IsInNextPass == Later.IsInNextPass &&
         (Later.IsInNextPass || Later.First->Op->When <= Waiting.When) &&
         Waiting.When <= Later.Second->Op->When;
}

std::vector<Conflict>
distinctConflicts(Context &C,
                  llvm::function_ref<bool(const Conflict &)> Accepts) {
  std::vector<Conflict> All, Distinct;
  llvm::copy_if(C.order().conflicts(), std::back_inserter(All),
                [&](const Conflict &Each) {
                  const bool IsStray =
                      !Each.Second->isOnHost() &&
                      (isDefault(Each.First->On) || isDefault(Each.Second->On));
                  return (Accepts(Each) || !IsStray) &&
                         (luckOf(Each).empty() ||
                          C.option("Strict", *Each.First->Op));
                });
  auto Rank = [](const Conflict &Each) {
    return std::tuple(!luckOf(Each).empty(), Each.IsInNextPass,
                      Each.Second->Op->When);
  };
  llvm::stable_sort(All, [&](const Conflict &A, const Conflict &B) {
    return Rank(A) < Rank(B);
  });
  for (const Conflict &Each : All)
    if (llvm::none_of(Distinct,
                      [&](const Conflict &Kept) { return mends(Kept, Each); }))
      Distinct.push_back(Each);
  llvm::erase_if(Distinct,
                 [&](const Conflict &Each) { return !Accepts(Each); });
  return Distinct;
}

/// The call of the plain functions around \p Op that do no other work.
static const Activation *wrapperOf(const Event &Op, const Event &Other,
                                   Order &Whole) {
  const Activation *Outermost = nullptr;
  for (const Activation *Run = Op.During;
       Run->Caller && Run->At && !Run->Function->IsMethod &&
       !Run->encloses(Other.During) && !ir::streamParameter(*Run->Function);
       Run = Run->Caller) {
    if (llvm::any_of(Whole.all(), [&](const Work &Each) {
          return !Each.isOnHost() && Each.Op->When != Op.When &&
                 Run->encloses(Each.Op->During);
        }))
      break;
    Outermost = Run;
  }
  return Outermost;
}

void complete(Suspicion &S, const Conflict &Found, Order &Whole) {
  const bool IsAtFirst = S.Op == Found.First->Op;
  const Work &Own = IsAtFirst ? *Found.First : *Found.Second;
  const Work &Other = IsAtFirst ? *Found.Second : *Found.First;
  const Region &OfOwn = IsAtFirst ? *Found.OfFirst : *Found.OfSecond;
  const Region &OfOther = IsAtFirst ? *Found.OfSecond : *Found.OfFirst;

  S.Other = Other.Op;
  std::vector<Remark> Notes = {remarkOnUse(Other, OfOther)};
  if (Found.IsInNextPass)
    Notes[0].Text += IsAtFirst ? ", in the loop's next pass"
                               : ", in the loop's previous pass";
  for (auto [Launch, Node] : {std::pair(&Other, &OfOther), {&Own, &OfOwn}})
    if (Node->By != Launch->Op)
      Notes.push_back({Node->By->At, "the graph captured that here"});
  if (Found.DebugWait)
    Notes.push_back(
        {Found.DebugWait->At, "a build with NDEBUG lacks this wait"});
  if (const Activation *Wrapper = wrapperOf(*S.Op, *Other.Op, Whole)) {
    S.At = Wrapper->At;
    Notes.push_back(remarkOnUse(Own, OfOwn));
  }
  S.Because.insert(S.Because.begin(), Notes.begin(), Notes.end());

  if (llvm::StringRef Luck = luckOf(Found); !Luck.empty()) {
    S.worksOnly(Luck);
    S.Proof.Expected = Evidence::Tolerated;
  }
}

} // namespace cudatidy::rules
