#include "link/Linker.h"
#include "link/Outline.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/Support/Path.h"
#include <unordered_map>

namespace cudatidy {

/// The definition in another module that \p From means, if that is beyond
/// doubt.
template <typename Definitions, typename Module, typename PlaceOf>
static const typename Definitions::value_type *
choose(const Definitions &All, const Module &From, PlaceOf Place) {
  // A tree may hold many programs. One definition in the caller's own folder
  // will do, and failing that one in the whole tree.
  llvm::StringRef Folder = llvm::sys::path::parent_path(From.Path);
  for (bool SameFolder : {true, false}) {
    const typename Definitions::value_type *Only = nullptr;
    bool Several = false;
    for (const auto &D : All) {
      if ((From.HasMain && D.In->HasMain) ||
          (SameFolder && llvm::sys::path::parent_path(D.In->Path) != Folder))
        continue;
      if (!Only)
        Only = &D;
      Several |= Place(*Only) != Place(D);
    }
    if (Only && !Several)
      return Only;
  }
  return nullptr;
}

namespace engine {

Linker::Linker(llvm::ArrayRef<const ir::Module *> Modules) {
  for (const ir::Module *M : Modules) {
    auto &Mine = Own[M];
    auto Add = [&](llvm::StringRef Key, const Definition &D, bool IsInternal) {
      Mine.try_emplace(nameHash(Key), D);
      if (!IsInternal && Modules.size() > 1)
        Shared[nameHash(Key)].push_back(D);
    };
    for (const ir::Function &F : M->Functions)
      Add(F.Key, {M, &F, nullptr}, F.IsInternal);
    for (auto [In, F] : M->Borrowed)
      Mine.try_emplace(nameHash(F->Key), Definition{In, F, nullptr});
    for (const ir::Variable &G : M->Globals)
      if (G.Defined)
        Add(G.Key, {M, nullptr, &G}, /*IsInternal=*/false);
  }
}

Linker::Definition Linker::resolve(uint64_t Key, const ir::Module &From) const {
  if (Definition Mine = Own.find(&From)->second.lookup(Key); Mine.In)
    return Mine;
  auto Found = Shared.find(Key);
  if (Found == Shared.end())
    return {};
  const Definition *Only = choose(Found->second, From, [](const Definition &D) {
    return (D.Function ? D.Function->At : D.Global->At).key();
  });
  return Only ? *Only : Definition();
}

} // namespace engine

std::vector<std::vector<size_t>>
ir::linkGroups(llvm::ArrayRef<const ir::Outline *> Modules) {
  struct Definition {
    const ir::Outline *In;
    unsigned Number;
    uint64_t Place;
  };
  std::unordered_map<uint64_t, std::vector<Definition>> Definitions;
  for (const ir::Outline *M : Modules)
    for (uint64_t Key : M->Needs)
      Definitions[Key];
  for (auto [Number, M] : llvm::enumerate(Modules))
    for (auto [Key, Place] : M->Defines)
      if (auto Needed = Definitions.find(Key); Needed != Definitions.end())
        Needed->second.push_back({M, unsigned(Number), Place});

  llvm::IntEqClasses Groups(Modules.size());
  for (auto [Number, M] : llvm::enumerate(Modules))
    for (uint64_t Key : M->Needs)
      if (const Definition *Only =
              choose(Definitions[Key], *M,
                     [](const Definition &D) { return D.Place; }))
        Groups.join(Number, Only->Number);
  Groups.compress();
  std::vector<std::vector<size_t>> Result(Groups.getNumClasses());
  for (size_t Number = 0; Number < Modules.size(); ++Number)
    Result[Groups[Number]].push_back(Number);
  return Result;
}

} // namespace cudatidy
