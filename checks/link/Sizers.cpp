#include "link/Sizers.h"
#include "link/Program.h"

namespace cudatidy::engine {

Sizers::Sizers(llvm::ArrayRef<const ir::Module *> Modules, const Program &Code)
    : Code(Code) {
  for (const ir::Module *M : Modules)
    for (const ir::Function &F : M->Functions) {
      if (Code.about(F).IsRepeat)
        continue;
      for (const auto &[To, From] : F.Facts.Sizes.Relations)
        Sources[To].insert(From.begin(), From.end());
      for (const Allocation &Each : F.Facts.Sizes.Allocations)
        if (!Each.Callee ||
            wrapsAllocator(Each.Callee, *M, limits::AllocatorDepth))
          for (const Slot &Memory : Each.Memory)
            Allocations[Memory].push_back(&Each);
    }
}

bool Sizers::wrapsAllocator(uint64_t Key, const ir::Module &From,
                            unsigned Depth) const {
  const ir::Function *F =
      Depth ? Code.names().resolve(Key, From).Function : nullptr;
  if (!F || F->IsMethod || F->IsKernel)
    return false;
  const Program::Summary &About = Code.about(*F);
  return About.HasChecks && About.Cost <= limits::CheapCallee &&
         (F->Facts.Sizes.Allocates ||
          llvm::any_of(F->Facts.Calls, [&](const ir::Digest::Call &Each) {
            return wrapsAllocator(Each.Key, *About.In, Depth - 1);
          }));
}

/// Whether all of \p Parts go into \p Whole.
bool Sizers::goInto(const Slots &Parts, const Slots &Whole) const {
  return llvm::all_of(Parts, [&](const Slot &Part) {
    return llvm::any_of(
        Whole, [&](const Slot &Each) { return sourcesOf(Each).count(Part); });
  });
}

const std::set<Slot> &Sizers::sourcesOf(const Slot &Result) const {
  auto [Entry, IsNew] = AllSources.try_emplace(Result);
  if (!IsNew)
    return Entry->second;
  std::set<Slot> &Found = Entry->second = {Result};
  std::vector<Slot> Open = {Result};
  for (size_t Next = 0; Next < Open.size(); ++Next)
    if (auto Known = Sources.find(Open[Next]); Known != Sources.end())
      for (const Slot &Each : Known->second)
        if (Found.insert(Each).second)
          Open.push_back(Each);
  return Found;
}

/// Whether \p Used may be as large as \p Memory, which has the size \p Own.
bool Sizers::mayAgree(const Slot &Memory, const Slots &Own,
                      const Slots &Used) const {
  // A global that each object stores its size in holds that of any of them.
  auto IsOfAnyObject = [&](const Slot &Each) {
    auto Known = Sources.find(Each);
    return Each.IsGlobal && !Memory.IsGlobal && !Own[0].IsGlobal &&
           Known != Sources.end() && Known->second.count(Own[0]);
  };
  return Own.size() != 1 || llvm::binary_search(Used, Own[0]) ||
         ((goInto(Used, Own) || goInto(Own, Used)) &&
          !llvm::all_of(Used, IsOfAnyObject));
}

const Sizers::Use &Sizers::useAt(const ir::Function &F, const Site &At) const {
  static const Use None;
  Code.Asked.note({Question::Sizes, 0, Code.about(F).Id});
  for (const Use &Each : F.Facts.Sizes.Uses)
    if (Each.At.key() == At.key())
      return Each;
  return None;
}

llvm::ArrayRef<const Sizers::Allocation *>
Sizers::allocationsOf(const Slot &Memory) const {
  auto Known = Allocations.find(Memory);
  if (Known == Allocations.end())
    return {};
  return Known->second;
}

bool Sizers::mayHold(const ir::Function &F, const Site &At,
                     api::Space Of) const {
  const Slots &Memory = useAt(F, At).First;
  return !Memory.empty() &&
         llvm::any_of(allocationsOf(Memory[0]), [&](const Allocation *Each) {
           return Each->Of == Of || Each->Of == api::Space::Unknown;
         });
}

std::optional<BorrowedSize> Sizers::findBorrowed(const ir::Function &F,
                                                 const Site &At) const {
  return findBorrowed(useAt(F, At));
}

std::optional<BorrowedSize> Sizers::findBorrowed(const Use &Call) const {
  // Memory of unknown origin may well have this size.
  auto MayFit = [&](const Slot &Memory) {
    return allocationsOf(Memory).empty() ||
           llvm::any_of(allocationsOf(Memory), [&](const Allocation *Each) {
             return mayAgree(Memory, Each->Sizes, Call.Counts);
           });
  };
  if (Call.Sides.empty() || Call.Counts.empty() ||
      llvm::any_of(Call.Sides, MayFit))
    return std::nullopt;

  const Slot &Used = Call.Sides[0];
  const Allocation &Own = *allocationsOf(Used).front();
  for (const auto &[Memory, All] : Allocations)
    for (const Allocation *Each : All)
      if (Each->Sizes.size() == 1 &&
          llvm::binary_search(Call.Counts, Each->Sizes[0]) &&
          !mayAgree(Used, Own.Sizes, Each->Sizes))
        return BorrowedSize{{Used, Own.Sizes[0], Own.At},
                            {Memory, Each->Sizes[0], Each->At}};
  return std::nullopt;
}

uint64_t Sizers::hashAnswers(const ir::Function &F) const {
  Hasher Hash;
  for (const Use &Call : F.Facts.Sizes.Uses) {
    unsigned Spaces = 0;
    for (const Slot &Memory : Call.First)
      for (const Allocation *Each : allocationsOf(Memory))
        Spaces |= 1 << unsigned(Each->Of);
    Hash(Spaces, findBorrowed(Call).has_value());
  }
  return Hash.result();
}

} // namespace cudatidy::engine
