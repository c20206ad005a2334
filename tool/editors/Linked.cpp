#include "editors/Linked.h"
#include "ir/Serialize.h"
#include "link/Twins.h"
#include "run/LinkIndex.h"
#include "run/Parsing.h"
#include "run/Surroundings.h"
#include "support/Paths.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cudatidy {

/// The command's flags may differ from the editor's, and its cache goes by
/// them.
static std::vector<Parsed> cachedGroup(const Input &File,
                                       ArrayRef<std::string> Group,
                                       Cache &Store, const Toolchain &Tools) {
  std::vector<Parsed> Found;
  const Options Defaults;
  Project Sources(Defaults, Tools);
  Sources.Notes.open(Store, File.Root);
  for (const std::string &Path : Group) {
    const std::optional<Unit> Other =
        Path == File.Path
            ? std::nullopt
            : expectedToOptional(Sources.describe({Path, File.Root, false}));
    if (Parsed Known = Other ? cachedParse(Sources, *Other, Store) : Parsed();
        Known.hasModule())
      Found.push_back(std::move(Known));
  }
  return Found;
}

LinkedFiles::LinkedFiles(const std::string &Path, const Options &Asked,
                         const Toolchain &Tools) {
  const Input File{Path, projectRoot(Path), true};
  Cache Store(Cache::defaultFolder(), Asked.CacheBytes);
  const IndexedLinks Known = indexedLinks(Path, Store);
  Files = cachedGroup(File, Known.Group, Store, Tools);

  Project Sources(Asked, Tools);
  Sources.Notes.open(Store, File.Root);
  const IgnoreRules None;
  NeighbourFinder Finder(Sources, None);
  const Unit *Own = Finder.unitOf(File);
  if (!Own)
    return;
  for (const Unit *Other : Finder.nearest(*Own, Asked.Neighbours)) {
    auto IsIt = [&](const Parsed &Each) {
      return Each.Links.Path == Other->File.Path;
    };
    if (any_of(Files, IsIt) || wasLeftOut(*Other, Known.Scope))
      continue;
    if (Parsed Read = parseSaved(Sources, *Other, Store); Read.hasModule())
      Files.push_back(std::move(Read));
  }
}

/// A date in the future is no sign of a change.
bool LinkedFiles::haveChanged() const {
  StringSet<> Asked;
  for (const Parsed &Each : Files)
    for (const std::string &Path : Each.Links.Files)
      if (sys::fs::file_status Now;
          Asked.insert(Path).second && !sys::fs::status(Path, Now) &&
          Now.getLastModificationTime() > Begun &&
          Now.getLastModificationTime() < std::chrono::system_clock::now())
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
