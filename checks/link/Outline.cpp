#include "link/Outline.h"
#include "llvm/ADT/DenseSet.h"

namespace cudatidy::ir {

Outline outlineOf(const Module &M) {
  Outline Result;
  Result.Path = M.Path;
  Result.HasMain = M.HasMain;
  for (const SourceFile &File : M.Files)
    Result.Files.push_back(File.Path);

  llvm::DenseSet<uint64_t> Seen;
  auto Define = [&](llvm::StringRef Key, const Site &At, bool IsInternal) {
    Seen.insert(nameHash(Key));
    if (!IsInternal)
      Result.Defines.push_back(
          {nameHash(Key), hashAll(At.path(), At.Offset, At.Length)});
  };
  for (const Function &F : M.Functions)
    Define(F.Key, F.At, F.IsInternal);
  for (const Variable &G : M.Globals)
    if (G.Defined)
      Define(G.Key, G.At, /*IsInternal=*/false);

  auto Need = [&](uint64_t Key) {
    if (Seen.insert(Key).second)
      Result.Needs.push_back(Key);
  };
  for (const Variable &G : M.Globals)
    Need(nameHash(G.Key));
  // A class's fields get their values in its methods, wherever those are.
  for (const Type &T : M.Types)
    for (llvm::StringRef Key : T.Methods)
      Need(nameHash(Key));
  for (const Function &F : M.Functions) {
    for (const Digest::Call &Each : F.Facts.Calls)
      if (!Each.IsLibrarys)
        Need(Each.Key);
    for (const Digest::Address &Each : F.Facts.Addresses)
      Need(Each.Key);
    Result.MakesRows |= F.Facts.MakesRows;
  }
  return Result;
}

} // namespace cudatidy::ir
