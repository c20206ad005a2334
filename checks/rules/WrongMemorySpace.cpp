// cuda-wrong-memory-space
#include "diagnose/Rule.h"
#include "evidence/Placement.h"
#include "llvm/Support/Regex.h"

namespace cudatidy::rules {

using api::Space;

static Suspicion &report(Context &C, const Event &Op, const Pointer &P,
                         Phrase Message) {
  Access Tried(Op);
  Tried.Where = P;
  Tried.OnDevice = P.Space == Space::Host;
  Suspicion &S =
      C.report(Op, Evidence::Reach, Tried, nullptr, std::move(Message));
  S.Because.push_back(allocationOf(*P.Into));
  return S;
}

/// The host has a copy of a device variable, and may read that by its name.
static bool isBeyondHost(const Context &C, const Pointer &P) {
  const Buffer *B = P.Into.get();
  return B && P.Space == Space::Device && !B->IsPresumed &&
         (B->Kind == Buffer::Variable
              ? C.Run.Located.contains(B)
              : B->Allocator && B->Kind != Buffer::Array);
}

/// On another path the same expression uses host memory, so a test that cannot
/// be followed may keep the host from this.
static bool hasAlternative(const Context &C, const HostUse &Use) {
  return C.Run.UsesOfHostMemory.contains({Use.When, Use.At.Offset, Use.Writes});
}

/// OpenACC and OpenMP run plain loops, and what those call, on the device.
static bool mayBeOffloaded(const Event &Op) {
  static const llvm::Regex Directive(
      "(#[ \t]*pragma|_Pragma)[ \t(\"]*(acc|omp[ \t]+target)[ \t]");
  for (const Activation *Run = Op.During; Run; Run = Run->Caller)
    if (Directive.match(Run->Function->Extent.text()))
      return true;
  return false;
}

static void checkHost(Context &C) {
  llvm::DenseMap<const Buffer *, Site> First;
  for (const HostUse &Use : C.Run.all<HostUse>()) {
    // One missing copy is one mistake, however many reads follow.
    if (isFortran(Use.In) || !isBeyondHost(C, Use.Where) ||
        First.try_emplace(Use.Where.Into.get(), Use.At).first->second.key() !=
            Use.At.key() ||
        hasAlternative(C, Use) || isPlacedByTag(*Use.Where.Into, Use, C.Run) ||
        mayBeOffloaded(Use))
      continue;
    report(C, Use, Use.Where,
           phrase("the host {0} {1}, which is device memory",
                  Use.Writes ? "writes" : "reads", nameOf(*Use.Where.Into)));
  }
}

static bool isPageable(const Pointer &P) {
  return P.Into && P.Space == Space::Host && !P.Into->IsPresumed;
}

static void checkLaunch(Context &C, const Launch &L, bool IsOnly) {
  for (const Use &Each : L.Uses) {
    const Buffer *B = Each.Where.Into.get();
    if (!isPageable(Each.Where) || !Each.IsSeen || isPlacedByTag(*B, L, C.Run))
      continue;
    const bool IsArgument = llvm::any_of(
        L.Memory, [&](const Pointer &P) { return P.Into.get() == B; });
    // A kernel may name a constant of the host's. A pointer in a struct may be
    // another path's, or have been replaced by an earlier kernel.
    if (!IsArgument && (B->IsGlobal || !IsOnly))
      continue;
    report(C, L, Each.Where,
           phrase("{0} {1} {2}, which is pageable host memory",
                  quoted(L.Kernel), Each.Writes ? "writes" : "reads",
                  nameOf(*B)));
    return;
  }
}

static void checkAll(Context &C) {
  checkHost(C);
  auto All = C.Run.all<Launch>();
  for (const Launch &L : All) {
    auto IsTwin = [&](const Launch &Other) {
      return &Other != &L && Other.When == L.When;
    };
    if (!L.OnDevice && !isFortran(L.In))
      checkLaunch(C, L, &L == &*All.begin() && llvm::none_of(All, IsTwin));
  }
}

template <> Rule declare<Checks::WrongMemorySpace>() {
  return Rule("cuda-wrong-memory-space",
              "device memory used by the host, or pageable memory by a kernel",
              checkAll);
}

} // namespace cudatidy::rules
