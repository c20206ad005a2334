#include "confirm/observed/Judge.h"
#include "confirm/Speller.h"
#include "confirm/observed/Claim.h"
#include "llvm/Support/Path.h"
#include <set>

namespace cudatidy::observed {

static std::vector<SourceLines *> sitesOf(std::array<CallChain, 3> &Chains) {
  std::vector<SourceLines *> All;
  for (CallChain &Chain : Chains)
    llvm::append_range(All, llvm::make_pointer_range(Chain));
  return All;
}

static std::array<CallChain, 3> chainsOf(const Evidence &Proof) {
  return {Proof.Site, Proof.OtherSite, Proof.Allocation};
}

static bool needsKernels(const Evidence &Proof) {
  if (const auto *T = std::get_if<Transfer>(&Proof.Written))
    return T->isAllocation();
  return !std::holds_alternative<NarrowPitch>(Proof.Written);
}

std::string listClaims(llvm::ArrayRef<Finding> Findings) {
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  std::set<std::string> Files;
  for (const Finding &F : Findings) {
    if (!F.Proof)
      continue;
    Out << "claim " << F.Check << ' ' << F.Fingerprint << ' '
        << keyOf(*F.Proof);
    std::array<CallChain, 3> Chains = chainsOf(*F.Proof);
    for (const SourceLines *Each : sitesOf(Chains)) {
      Out << ' ' << Each->First;
      if (needsKernels(*F.Proof))
        Files.insert(
            llvm::sys::path::filename(Each->Path).split('\n').first.str());
    }
    Out << '\n';
  }
  for (const std::string &File : Files)
    if (!File.empty())
      Out << "kernels-of " << File << '\n';
  return Text;
}

static Verdict judgeClaim(const Claim &C) {
  const Evidence &Proof = C.Proof;
  if (Proof.Written.index() != Proof.Corrected.index() ||
      std::holds_alternative<NarrowPitch>(Proof.Written))
    return {Inconclusive,
            "the size of the pitch's variable cannot be seen in a run"};
  if (const auto *Written = std::get_if<Race>(&Proof.Written))
    return judgeRace(C, *Written);
  if (Proof.Scene != Evidence::Layout)
    return judgeScene(C);
  if (const auto *Written = std::get_if<Access>(&Proof.Written))
    return judgeAccess(C, *Written);
  return judgeLayout(C, std::get<Transfer>(Proof.Written),
                     std::get<Transfer>(Proof.Corrected));
}

/// \p Open holds the stored claims that no earlier finding has taken.
static confirm::Verdict judgeFinding(const Finding &F, const Recording &Run,
                                     std::vector<const StoredClaim *> &Open) {
  if (!F.Proof)
    return {Inconclusive, "the finding names no operation to look for"};
  std::array<CallChain, 3> Chains = chainsOf(*F.Proof);
  const std::vector<SourceLines *> Sites = sitesOf(Chains);
  const std::string Key = keyOf(*F.Proof);
  auto Stored = llvm::find_if(Open, [&](const StoredClaim *S) {
    return S->Check == F.Check && S->Fingerprint == F.Fingerprint &&
           S->Key == Key && S->Lines.size() == Sites.size();
  });
  if (Stored == Open.end())
    return {Inconclusive,
            "the observations are of other code, or of none of this file",
            /*IsOutOfDate=*/true};

  // The program was built from the lines as they were then.
  Place Blamed = F.At;
  for (auto [Site, Then] : llvm::zip(Sites, (*Stored)->Lines)) {
    if (Site->Path == F.At.Path && Site->First <= F.At.Line &&
        F.At.Line <= Site->Last)
      Blamed.Line = Then;
    Site->Last += Then - Site->First;
    Site->First = Then;
  }
  Open.erase(Stored);
  Verdict V = judgeClaim({Run,
                          *F.Proof,
                          {Run, Chains[0], &Blamed},
                          {Run, Chains[1], nullptr},
                          {Run, Chains[2], nullptr}});
  return {V.Kind, confirm::asComment(V.Evidence)};
}

std::vector<confirm::Verdict> judge(llvm::ArrayRef<Finding> Findings,
                                    const Recording &Run) {
  std::vector<const StoredClaim *> Open;
  llvm::append_range(Open, llvm::make_pointer_range(Run.Claims));
  std::vector<confirm::Verdict> All;
  for (const Finding &F : Findings)
    All.push_back(judgeFinding(F, Run, Open));
  return All;
}

} // namespace cudatidy::observed
