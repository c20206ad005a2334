// cuda-freed-memory
#include "diagnose/Rule.h"
#include "diagnose/Sight.h"
#include "evidence/Placement.h"

namespace cudatidy::rules {

using api::Space;

static bool isDestructor(const Activation *Run) {
  for (; Run; Run = Run->Caller)
    if (Run->Function->Name.starts_with("~"))
      return true;
  return false;
}

using Frees = llvm::DenseMap<const Buffer *, std::vector<const Release *>>;

/// The free that is sure to have ended the memory at \p P before \p Op.
static const Release *earlierFree(const Frees &All, const Event &Op,
                                  const Pointer &P) {
  if (P.Lives != Life::Freed || P.Into->IsOneOfSeveral || P.Into->IsTableRow)
    return nullptr;
  const bool IsLocal = llvm::any_of(Op.In->Locals, [&](const ir::Variable &V) {
    return !V.Name.empty() && V.Name == P.Into->Name;
  });
  auto Own = All.find(P.Into.get());
  if (Own == All.end())
    return nullptr;
  for (const Release *Free : Own->second)
    // Code that is out of sight may fill a field or a global anew.
    if (Free->When != Op.When && (IsLocal || Op.LastUnseen < Free->When) &&
        Op.follows(*Free))
      return Free;
  return nullptr;
}

/// The call \p Row on \p P, in the form that a witness takes.
static Transfer useOf(const Event &Op, const api::Function *Row,
                      const Pointer &P) {
  Transfer Tried(Op);
  Tried.Call = Row;
  Tried.Does = Row->Does;
  Tried.Dst.Linear = P;
  return Tried;
}

static void checkUse(Context &C, const Frees &All, const Event &Op,
                     const Pointer &P, llvm::StringRef User) {
  const Release *Free = earlierFree(All, Op, P);
  // Work that is queued behind a free on another stream is a race.
  if (!Free || (Free->Call->Traits & api::OnStream))
    return;
  Suspicion &S =
      C.report(Op, Evidence::Lifetime,
               useOf(Op, api::findFunction("cudaMemcpy", 4), P), nullptr,
               phrase("{0} is given {1}, which has been freed", quoted(User),
                      nameOf(*P.Into)));
  S.Because.push_back({Free->At, "it is freed here"});
  if (P.Space == Space::Host)
    S.Proof.Expected = Evidence::Tolerated;
}

/// Whether \p Free is sure not to take what \p B's allocator gives.
static bool cannotFree(const api::Function &Free, const Buffer &B) {
  const bool IsCuda = Free.Owner != api::Vendor::Other;
  if (B.Kind == Buffer::Foreign || B.Kind == Buffer::Variable || B.IsPresumed ||
      B.Space == Space::Unknown || (B.Space == Space::Host && !IsCuda))
    return false;
  const bool IsHip = Free.Owner == api::Vendor::Hip ||
                     (B.Allocator && B.Allocator->Owner == api::Vendor::Hip);
  // A class's own `delete` may call cudaFree, and hipFree takes pinned memory.
  if ((Free.Name == "[[delete]]" && B.Holds.Of && !B.Holds.Of->Key.empty()) ||
      (IsHip && IsCuda && B.Space != Space::Host))
    return false;
  const Space Needs = B.Space == Space::Managed ? Space::Device : B.Space;
  const bool TakesArray = llvm::StringRef(Free.Name).contains("Array");
  return Free.DstSpace != Needs || TakesArray != (B.Kind == Buffer::Array);
}

static void checkFree(Context &C, const Frees &All, const Release &Free) {
  const Pointer &P = Free.Memory;
  const Buffer &B = *P.Into;
  const std::string Name =
      quoted(Free.Call->Name == "[[delete]]" ? "delete" : Free.Call->Name);
  auto Report = [&](Phrase Message) -> Suspicion & {
    return C.report(Free, Evidence::Lifetime, useOf(Free, Free.Call, P),
                    nullptr, std::move(Message));
  };
  if (cannotFree(*Free.Call, B)) {
    // A flag chooses between two frees, and may have chosen the allocation.
    if (llvm::any_of(C.Run.all<Release>(),
                     [&](const Release &Other) {
                       return Other.Memory.Into == P.Into &&
                              !cannotFree(*Other.Call, B) &&
                              excludeEachOther(Other.Guards.get(),
                                               Free.Guards.get());
                     }) ||
        isPlacedByTag(B, Free, C.Run) ||
        (isInBranch(Free) &&
         C.sight().sizers().mayHold(*Free.In, Free.At, Free.Call->DstSpace)))
      return;
    static constexpr const char *Spaces[] = {"", "pageable host", "pinned",
                                             "device", "managed"};
    Report(phrase("{0} is {1}, which {2} cannot free", nameOf(B),
                  B.Kind == Buffer::Array
                      ? "a CUDA array"
                      : Spaces[int(B.Space)] + std::string(" memory"),
                  Name))
        .Because.push_back(allocationOf(B));
    return;
  }
  // Plain host memory is for other tools to watch.
  if (Free.Call->Owner == api::Vendor::Other)
    return;
  if (const Release *First = earlierFree(All, Free, P))
    Report(phrase("{0} frees {1} a second time", Name, nameOf(B)))
        .Because.push_back({First->At, "it is first freed here"});
  else if (B.Allocator && !B.IsOneOfSeveral &&
           provablyExceeds(P.Offset.Shape, 0))
    Report(phrase("{0} is given a pointer {1} bytes into {2}, not its start",
                  Name, amount(P.Offset), nameOf(B)))
        .Because.push_back(allocationOf(B));
}

static void checkAll(Context &C) {
  Frees All;
  for (const Release &Free : C.Run.all<Release>())
    // A compiler may leave out the copy of an object, and so its destructor.
    if (Free.Call->Does == api::Action::Free && !isDestructor(Free.During) &&
        All[Free.Memory.Into.get()].size() < limits::UsesSearched)
      All[Free.Memory.Into.get()].push_back(&Free);
  for (const Transfer &T : C.transfers())
    if (T.Does == api::Action::Copy || T.Does == api::Action::Set)
      for (const Side &Each : sidesOf(T))
        if (!T.Width.is(0) && !isFortran(T.In))
          checkUse(C, All, T, Each.Is.memory(), T.Name);
  for (const Launch &L : C.Run.all<Launch>())
    for (const Use &Each : L.Uses)
      if (Each.IsSeen)
        checkUse(C, All, L, Each.Where, L.Kernel);
  for (const Release &Free : C.Run.all<Release>())
    if (Free.Call->Does == api::Action::Free && !Free.OnDevice &&
        !isFortran(Free.In))
      checkFree(C, All, Free);
}

template <> Rule declare<Checks::FreedMemory>() {
  return Rule("cuda-freed-memory",
              "memory that is used after its free, or freed wrongly", checkAll);
}

} // namespace cudatidy::rules
