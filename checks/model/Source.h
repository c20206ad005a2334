// Places in the user's source text.
#ifndef CUDATIDY_MODEL_SOURCE_H
#define CUDATIDY_MODEL_SOURCE_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <tuple>
#include <vector>

namespace cudatidy {

/// A file's absolute path and its text as the front end read it.
struct SourceFile {
  std::string Path;
  std::string Text;
  /// Filled in when a line is first asked for.
  mutable std::vector<unsigned> LineStarts = {};
};

/// A range of a file. Code from a macro's body is placed at the macro's use.
struct Site {
  const SourceFile *File = nullptr;
  unsigned Offset = 0;
  unsigned Length = 0;
  /// The range spells exactly this code, so an edit there changes only it.
  bool Editable = false;

  explicit operator bool() const { return File != nullptr; }
  llvm::StringRef path() const;
  llvm::StringRef text() const;
  unsigned end() const { return Offset + Length; }
  bool contains(const Site &Inner) const;

  /// Equal for one place seen from several translation units.
  using Key = std::tuple<llvm::StringRef, unsigned, unsigned>;
  Key key() const { return {path(), Offset, Length}; }
};

template <class Archive> void fields(Archive &A, SourceFile &F) {
  A(F.Path, F.Text);
}

} // namespace cudatidy

#endif
