#include "run/Surroundings.h"
#include "support/Paths.h"

using namespace llvm;

namespace cudatidy {

bool wasLeftOut(const Unit &File, const RunScope &Scope) {
  const std::string &Path = File.File.Path;
  const bool IsOutside =
      !Scope.Paths.empty() && none_of(Scope.Paths, [&](StringRef Each) {
        return isWithin(Path, Each);
      });
  return binary_search(Scope.Covered, Path) ||
         (IsOutside && !(File.Reads.Features & (NamesCuda | NamesHip)));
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
    std::vector<const Unit *> Near = Finder.nearest(File, Asked.Neighbours);
    std::vector<const Unit *> Far;
    const IndexedLinks Known = indexedLinks(File.File.Path, Store);
    erase_if(Near, [&](const Unit *Other) {
      return wasLeftOut(*Other, Known.Scope);
    });
    for (const std::string &Path : Known.Group)
      if (!Excluded.covers(Path, false))
        if (const Unit *Other = Finder.unitOf({Path, File.File.Root, false}))
          Far.push_back(Other);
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
