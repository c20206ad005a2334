// Which branches of a unit's files the preprocessor takes, without a parse.
#ifndef CUDATIDY_PROJECT_VIEW_H
#define CUDATIDY_PROJECT_VIEW_H

#include "project/Unit.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"

namespace cudatidy {

struct Spot {
  const Source *File;
  Branch Within;

  static Spot at(const Source *File, unsigned Line) {
    return {File, File->Shows.Lines.branchAt(Line)};
  }
  static Spot of(const CopyCall &Call) { return at(Call.In, Call.Line); }
};

/// Clang's preprocessor is run on the directives of the project's files alone,
/// which takes a millisecond or two. It lacks the macros of system headers, so
/// a view may steer a parse or explain one, and never stands for one.
class View {
public:
  View(const Unit &File, const Setting &How, const Toolchain &Tools);

  bool holds(Spot Place) const;
  bool holds(const CopyCall &Call) const { return holds(Spot::of(Call)); }
  /// Whether \p Other, of the same unit, takes other branches in \p File.
  bool differsIn(const Source *File, const View &Other) const;
  /// The outermost branch on the way to \p Place that is not taken.
  std::optional<Spot> obstacle(Spot Place) const;
  /// The names in the #include lines that are reached.
  std::vector<llvm::StringRef> includes() const;
  /// How many #error lines are reached.
  unsigned errors() const;

private:
  std::string skeletonOf(unsigned File, const Setting &How) const;

  const Closure *Reads;
  /// Each file has a bit for its top level, and then one for each directive.
  llvm::DenseMap<const Source *, unsigned> FirstBit;
  llvm::BitVector Taken;
};

} // namespace cudatidy

#endif
