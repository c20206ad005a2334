// A finding as a claim about a run, and the calls of the run that it is about.
#ifndef CUDATIDY_CONFIRM_OBSERVED_CLAIM_H
#define CUDATIDY_CONFIRM_OBSERVED_CLAIM_H

#include "confirm/Verdicts.h"
#include "confirm/observed/Recording.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudatidy::observed {

struct Verdict {
  using KindType = confirm::Verdict::KindType;
  KindType Kind = confirm::Verdict::Inconclusive;
  std::string Evidence;
  /// It rests on how well the correction fits the memory, and on no fault. One
  /// call of many may fit by chance, so one that cannot fit outweighs it.
  bool IsByFit = false;

  Verdict byFit() && { return {Kind, std::move(Evidence), true}; }
};

template <Verdict::KindType Kind, class... Values>
Verdict say(const char *Format, Values &&...Each) {
  return {Kind, llvm::formatv(Format, std::forward<Values>(Each)...)};
}
constexpr auto Confirmed = confirm::Verdict::Confirmed;
constexpr auto Latent = confirm::Verdict::Latent;
constexpr auto Refuted = confirm::Verdict::Refuted;
constexpr auto Inconclusive = confirm::Verdict::Inconclusive;

/// Keeps the verdict that holds for a line, of those on its single calls. One
/// call confirms it, and only all together refute it.
class Tally {
public:
  void add(Verdict New);
  bool isSettled() const {
    return Best && Best->Kind == Confirmed && !Best->IsByFit;
  }
  std::optional<Verdict> Best;

private:
  std::optional<std::string> Unfit;
};

/// One call in one process.
struct Instance {
  const Process &In;
  size_t Number;

  const Step &step() const { return In.Steps[Number]; }
  const Operation &op() const { return *step().Op; }
  /// It crashed, or returned an error that is about its own arguments.
  bool wasRejected() const;
  /// ", and failed with ..." or nothing.
  std::string outcome() const;
  /// For a launch: the fault that was reported before the device was next idle.
  /// With \p Alone, only if no other kernel can have caused it.
  std::optional<int> deviceFault(bool Alone = true) const;
};

llvm::StringRef nameOfStatus(int Status);

/// Tells the stacks that pass through a chain of calls.
class SiteMatcher {
public:
  /// A stack must have the first site, and the one around \p Blamed.
  SiteMatcher(const Recording &Run, CallChain Sites, const Place *Blamed);

  /// How many of the sites \p S has; 0 if it lacks one that it must have.
  size_t depthIn(const Stack &S) const;
  bool isEmpty() const { return Sites.empty(); }
  bool isWhole(size_t Depth) const { return Depth == Sites.size(); }
  /// Why no stack may have matched.
  std::string whyUnseen() const;

private:
  bool holds(size_t Site, const SourceLine &At) const;

  CallChain Sites;
  /// For each site, the paths that its file has in the run.
  std::vector<std::vector<llvm::StringRef>> Paths;
  size_t Blamed = 0;
  mutable llvm::DenseMap<const Stack *, size_t> Depths;
};

struct Claim {
  const Recording &Run;
  const Evidence &Proof;
  SiteMatcher Site, OtherSite, Allocation;

  using Filter = llvm::function_ref<bool(const Operation &)>;
  /// Judges each different call at the site that \p Accepts.
  Verdict judgeCalls(Filter Accepts,
                     llvm::function_ref<Verdict(const Instance &)> Judge) const;
  /// The crash of a process at the site, if there was one.
  const Crash *crash() const;
  /// Refutes the claim, unless it is about a branch that the run may have left.
  Verdict denied(const llvm::Twine &Fact) const;
};

/// Whether \p Op is a call of the function that \p T calls.
bool isCallOf(const Transfer &T, const Operation &Op);
/// "'cudaMemcpy' at file.cu:12", or "kernel 'scale'".
std::string describe(const Operation &Op);

// One for each sort of claim, each in its own file.
Verdict judgeLayout(const Claim &C, const Transfer &Written,
                    const Transfer &Corrected);
Verdict judgeScene(const Claim &C);
Verdict judgeAccess(const Claim &C, const Access &Written);
Verdict judgeRace(const Claim &C, const Race &Written);

/// Judges one move by how its sizes would change. It is the part of
/// judgeLayout() that does sums.
Verdict judgeSizes(const Claim &C, const Instance &Call, const Move &M);
Verdict judgeAllocation(const Claim &C, const Instance &Call);

} // namespace cudatidy::observed

#endif
