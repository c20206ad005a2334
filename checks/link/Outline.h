// As much of a module as is needed to tell which others it links to.
#ifndef CUDATIDY_LINK_OUTLINE_H
#define CUDATIDY_LINK_OUTLINE_H

#include "ir/Module.h"

namespace cudatidy::ir {

/// Small enough to keep for every file of a tree. Keys and places are hashes.
struct Outline {
  struct Definition {
    uint64_t Key = 0;
    uint64_t Place = 0;
  };

  std::string Path;
  bool HasMain = false;
  /// It makes pitched memory or an array.
  bool MakesRows = false;
  /// What other modules may link to.
  std::vector<Definition> Defines;
  /// The keys that it refers to and does not define.
  std::vector<uint64_t> Needs;
  std::vector<std::string> Files;
};

/// \p M must be digested.
Outline outlineOf(const Module &M);

/// Splits the positions in \p Modules into the groups between which no value
/// can travel.
std::vector<std::vector<size_t>>
linkGroups(llvm::ArrayRef<const Outline *> Modules);

template <class Archive> void fields(Archive &A, Outline::Definition &D) {
  A(D.Key, D.Place);
}
template <class Archive> void fields(Archive &A, Outline &O) {
  A(O.Path, O.HasMain, O.MakesRows, O.Defines, O.Needs, O.Files);
}

} // namespace cudatidy::ir

#endif
