// Which of a project's other sources a file most likely exchanges values with.
#ifndef CUDATIDY_PROJECT_NEIGHBOURS_H
#define CUDATIDY_PROJECT_NEIGHBOURS_H

#include "project/Project.h"
#include "llvm/ADT/DenseMap.h"

namespace cudatidy {

/// Goes by the names that files spell, so that none has to be parsed.
class NeighbourFinder {
public:
  NeighbourFinder(Project &Sources, const IgnoreRules &Excluded)
      : Sources(Sources), Excluded(Excluded) {}

  /// At most \p Count, the nearest first. The result lives as long as this.
  std::vector<const Unit *> nearest(const Unit &File, unsigned Count);
  /// Null if it cannot be read. That is no error of a run on other files.
  const Unit *unitOf(const Input &File);

private:
  struct Area {
    std::vector<const Source *> Files;
    llvm::DenseMap<uint64_t, llvm::SmallVector<const Source *, 1>> Definers;
  };
  using Weights = llvm::DenseMap<const Source *, double>;

  const Area &areaAround(const Input &File);
  void addLinks(const Unit &From, const Area &Around, double Share,
                Weights &Links);

  Project &Sources;
  const IgnoreRules &Excluded;
  /// By folder; empty if it is too large.
  llvm::StringMap<std::optional<Area>> Areas;
  llvm::StringMap<std::optional<Unit>> Units;
};

} // namespace cudatidy

#endif
