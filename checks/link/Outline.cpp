#include "link/Outline.h"
#include "ir/Nodes.h"
#include "ir/Views.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/xxhash.h"

namespace cudatidy::ir {

Outline outlineOf(const Module &M) {
  Outline Result;
  Result.Path = M.Path;
  Result.HasMain = M.HasMain;
  for (const SourceFile &File : M.Files)
    Result.Files.push_back(File.Path);

  llvm::DenseSet<llvm::StringRef> Seen;
  auto Define = [&](llvm::StringRef Key, const Site &At, bool IsInternal) {
    Seen.insert(Key);
    std::string Place = (At.path() + ":" + llvm::Twine(At.Offset) + "+" +
                         llvm::Twine(At.Length))
                            .str();
    if (!IsInternal)
      Result.Defines.push_back(
          {llvm::xxh3_64bits(Key), llvm::xxh3_64bits(Place)});
  };
  for (const Function &F : M.Functions)
    Define(F.Key, F.At, F.IsInternal);
  for (const Variable &G : M.Globals)
    if (G.Defined)
      Define(G.Key, G.At, /*IsInternal=*/false);

  auto Need = [&](llvm::StringRef Key) {
    if (Seen.insert(Key).second)
      Result.Needs.push_back(llvm::xxh3_64bits(Key));
  };
  for (const Variable &G : M.Globals)
    Need(G.Key);
  // A class's fields get their values in its methods, wherever those are.
  for (const Type &T : M.Types)
    llvm::for_each(T.Methods, Need);
  for (const Function &F : M.Functions)
    forEachNode(F.Body, [&](const Node &N) {
      if ((N.Kind == Op::Call && !(N.Value & CallLibrary)) ||
          N.Kind == Op::Launch || N.Kind == Op::Function)
        Need(N.Name);
      Result.MakesRows |=
          N.Kind == Op::Api && llvm::is_contained({api::Action::AllocatePitched,
                                                   api::Action::AllocateArray},
                                                  ApiNode(N).row().Does);
    });
  return Result;
}

} // namespace cudatidy::ir
