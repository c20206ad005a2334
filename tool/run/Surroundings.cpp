#include "run/Surroundings.h"
#include "run/LinkIndex.h"
#include "support/Paths.h"

using namespace llvm;

namespace cudatidy {

/// With such a neighbour, a file would not give what the run on its folder
/// gave. One from elsewhere that calls CUDA is worth the difference.
static bool wasLeftOut(const Unit &File, const IndexedLinks &Known) {
  const std::string &Path = File.File.Path;
  if (Known.Scope.empty() || is_contained(Known.Group, Path))
    return false;
  const bool IsOutside = none_of(
      Known.Scope, [&](StringRef Each) { return isWithin(Path, Each); });
  return File.source().Shows.Instantiators ||
         (IsOutside && !(File.Reads.Features & (NamesCuda | NamesHip)));
}

Surroundings surroundingsOf(const Unit &File, unsigned Nearest,
                            NeighbourFinder &Finder,
                            const IgnoreRules &Excluded, Cache &Store) {
  Surroundings Found;
  const IndexedLinks Known = indexedLinks(File.File.Path, Store);
  for (const std::string &Path : Known.Group)
    if (Path != File.File.Path && !Excluded.covers(Path, false))
      if (const Unit *Other = Finder.unitOf({Path, File.File.Root, false}))
        Found.Far.push_back(Other);
  for (const Unit *Other : Finder.nearest(File, Nearest)) {
    // That run read an included source only as part of its includer.
    auto Includer = find_if(Found.Far, [&](const Unit *Each) {
      return is_contained(Each->Reads.Files, &Other->source());
    });
    if (Includer != Found.Far.end() && !is_contained(Found.Far, Other))
      Other = *Includer;
    if (!wasLeftOut(*Other, Known) && !is_contained(Found.Near, Other))
      Found.Near.push_back(Other);
  }
  return Found;
}

Surroundings surround(MutableArrayRef<Task> Tasks, Project &Sources,
                      NeighbourFinder &Finder, const IgnoreRules &Excluded,
                      Cache &Store) {
  Surroundings Found;
  const Options &Asked = Sources.Asked;
  // Flags after `--` describe only the files before it.
  if (!Asked.Neighbours || Asked.FixedFlags || Asked.Paths.empty())
    return Found;

  StringSet<> Taken;
  for (const Task &File : Tasks)
    Taken.insert(File.File.Path);
  std::vector<const Unit *> Indexed;
  for (Task &File : Tasks) {
    if (!File.File.Named || isHeader(File.File.Path))
      continue;
    const auto [Near, Far] =
        surroundingsOf(File, Asked.Neighbours, Finder, Excluded, Store);
    File.Needed |=
        any_of(concat<const Unit *const>(Near, Far), [&](const Unit *Other) {
          return Sources.mayHoldFinding(*Other);
        });
    if (!File.Needed)
      continue;
    for (const Unit *Other : Near)
      if (Taken.insert(Other->File.Path).second)
        Found.Near.push_back(Other);
    append_range(Indexed, Far);
  }
  for (const Unit *Other : Indexed)
    if (Taken.insert(Other->File.Path).second)
      Found.Far.push_back(Other);
  return Found;
}

} // namespace cudatidy
