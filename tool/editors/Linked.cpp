#include "editors/Linked.h"
#include "ir/Serialize.h"
#include "link/Twins.h"
#include "run/Parsing.h"
#include "run/Surroundings.h"
#include "support/Paths.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cudatidy {

LinkedFiles::LinkedFiles(const std::string &Path, const Options &Asked,
                         const Toolchain &Tools) {
  const Input File{Path, projectRoot(Path), true};
  Cache Store(Cache::defaultFolder(), Asked.CacheBytes);
  // The command's flags may differ from the editor's, and its cache goes by
  // them.
  const Options Defaults;
  Project OfCommand(Defaults, Tools), OfEditor(Asked, Tools);
  OfCommand.Notes.open(Store, File.Root);
  const IgnoreRules None;
  NeighbourFinder Finder(OfCommand, None);
  const Unit *Own = Finder.unitOf(File);
  if (!Own)
    return;
  const auto [Near, Far] =
      surroundingsOf(*Own, Asked.Neighbours, Finder, None, Store);
  DenseSet<const Unit *> Taken;
  // Enough for the far files that were edited since that run.
  unsigned MayParse = 8;
  for (const Unit *Other : concat<const Unit *const>(Near, Far)) {
    if (!Taken.insert(Other).second)
      continue;
    Parsed Read = cachedParse(OfCommand, *Other, Store);
    if (!Read.hasModule() && is_contained(Near, Other)) {
      if (auto Described = expectedToOptional(OfEditor.describe(Other->File)))
        Read = parseSaved(OfEditor, *Described, Store);
    } else if (!Read.hasModule() && MayParse) {
      --MayParse;
      Read = parseSaved(OfCommand, *Other, Store);
    }
    if (Read.hasModule())
      Files.push_back(std::move(Read));
  }
}

/// A date in the future is no sign of a change.
static bool hasChanged(StringRef Path, sys::TimePoint<> Since) {
  sys::fs::file_status Now;
  // Some headers exist only within a parse.
  if (sys::fs::status(Path, Now))
    return !isHeader(Path);
  return Now.getLastModificationTime() > Since &&
         Now.getLastModificationTime() < std::chrono::system_clock::now();
}

bool LinkedFiles::haveChanged() const {
  StringSet<> Asked;
  for (const Parsed &Each : Files)
    for (const std::string &Path : Each.Links.Files)
      if (Asked.insert(Path).second && hasChanged(Path, Begun))
        return true;
  return false;
}

Verdict LinkedFiles::judge(const Review &Asked, const Lowered &Own,
                           std::string &Ledger) const {
  if (!Own.Module)
    return Asked.judge(Own, {}, Ledger);
  const ir::Outline OwnLinks = ir::outlineOf(*Own.Module);
  std::vector<const ir::Outline *> Outlines = {&OwnLinks};
  for (const Parsed &Each : Files)
    Outlines.push_back(&Each.Links);
  std::vector<size_t> Members = ir::linkGroups(Outlines).front();
  // As the command has them.
  sort(Members, [&](size_t A, size_t B) {
    return Outlines[A]->Path < Outlines[B]->Path;
  });

  std::vector<std::unique_ptr<ir::Module>> Loaded;
  std::vector<const ir::Module *> Group;
  ir::Twins Inlines;
  for (size_t Member : Members) {
    if (Member) {
      const Parsed &Read = Files[Member - 1];
      Inlines.fold(*Loaded.emplace_back(
          cantFail(ir::deserialize(Read.Module, Read.Owner))));
    }
    Group.push_back(Member ? Loaded.back().get() : Own.Module.get());
  }
  return Asked.judge(Own, Group, Ledger);
}

} // namespace cudatidy
