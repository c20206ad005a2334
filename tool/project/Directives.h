// A file's preprocessor lines, and how their conditions nest.
#ifndef CUDATIDY_PROJECT_DIRECTIVES_H
#define CUDATIDY_PROJECT_DIRECTIVES_H

#include "parse/Tokens.h"
#include "llvm/ADT/ArrayRef.h"

namespace cudatidy {

/// The index of the #if, #elif or #else that begins a branch.
using Branch = int;
constexpr Branch TopLevel = -1;

struct Directive {
  enum KindType : uint8_t {
    If,
    Else,
    Endif,
    Define,
    Undef,
    Include,
    Error,
    Once
  };
  KindType Kind;
  unsigned Line;
  /// The branch that holds the lines after it.
  Branch After = TopLevel;
  /// If it begins a branch: the one around it, and the one before it in its
  /// chain.
  Branch Parent = TopLevel, Previous = TopLevel;
  /// Without the `#` and comments.
  std::string Text;

  /// The names that follow the keyword. A macro's own comes first.
  std::vector<llvm::StringRef> names() const;
};

template <class Archive> void fields(Archive &A, Directive &D) {
  A(D.Kind, D.Line, D.After, D.Parent, D.Previous, D.Text);
}

class Directives {
public:
  /// \p Words follow the `#`.
  void add(llvm::ArrayRef<RawToken> Words, unsigned Line);

  llvm::ArrayRef<Directive> all() const { return All; }
  const Directive &operator[](Branch Index) const { return All[Index]; }
  Branch branchAt(unsigned Line) const;
  /// It lies under `#if 0`, and is a comment in all but name.
  bool isDead(Branch Inner) const;
  /// As in `#ifdef A` or `the #else of #ifdef A`.
  std::string spell(Branch Index) const;

  template <class Archive> friend void fields(Archive &A, Directives &D) {
    A(D.All);
  }

private:
  std::vector<Directive> All;
};

/// Numbers the lines of a text, for places that are asked about in order.
class LineCounter {
public:
  explicit LineCounter(const std::string &Text) : Done(Text.data()) {}

  unsigned lineOf(llvm::StringRef Part) {
    for (; Done < Part.data(); ++Done)
      Line += *Done == '\n' || (*Done == '\r' && Done[1] != '\n');
    return Line;
  }

private:
  const char *Done;
  unsigned Line = 1;
};

} // namespace cudatidy

#endif
