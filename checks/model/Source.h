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
  /// The module owns it.
  llvm::StringRef Text;
  /// Filled in when a line is first asked for.
  mutable std::vector<unsigned> LineStarts = {};
};

/// Whether NDEBUG may decide what a build has of \p File.
inline bool mayDependOnDebugging(const SourceFile &File) {
  return File.Text.contains("NDEBUG");
}

/// How an expression is written, as far as an edit of it depends on that.
enum SpellingTrait : uint8_t {
  /// It binds as tightly as `a.b`, or at least as `a * b`.
  IsPostfix = 1 << 0,
  IsProduct = 1 << 1,
  /// A product may stand in its place with no parentheses; or anything may.
  TakesProduct = 1 << 2,
  TakesAnything = 1 << 3,
  /// A macro's body uses it, a cast cuts it short, or it converts an object.
  IsPinned = 1 << 4,
  /// It is in a braced list, where a change of type may be an error.
  InBraces = 1 << 5,
  /// It is an argument of a library's function that is no template.
  InLibraryCall = 1 << 6,
};

/// A range of a file. Code from a macro's body is placed at the macro's use.
struct Site {
  const SourceFile *File = nullptr;
  unsigned Offset = 0;
  unsigned Length = 0;
  /// The range spells exactly this code, so an edit there changes only it.
  bool Editable = false;
  uint8_t Written = 0;

  bool has(SpellingTrait Trait) const { return Written & Trait; }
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
