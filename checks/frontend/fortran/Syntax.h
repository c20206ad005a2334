// flang's parse tree as plain data, so that only one file needs its headers.
#ifndef CUDATIDY_FRONTEND_FORTRAN_SYNTAX_H
#define CUDATIDY_FRONTEND_FORTRAN_SYNTAX_H

#include "model/Source.h"
#include "llvm/ADT/STLExtras.h"
#include <vector>

namespace cudatidy::fortran {

/// A node for each class of flang's parse-tree.h, with its members as kids.
///
/// A union or a Statement is replaced by what it holds. A list is a "List", an
/// absent member is "None", and a number or an enumerator is "Text". All that
/// is written `a(...)` is an "Apply" of its first kid to the others, since only
/// declarations tell an array from a function.
struct Syntax {
  llvm::StringRef Kind = "None";
  /// For a "Name" or "Text", in lower case outside quotes.
  std::string Text;
  /// The keyword before an argument.
  std::string Keyword;
  Site At;
  /// A statement's label, or 0.
  uint64_t Label = 0;
  /// It stands where the grammar wants something that can be assigned to.
  bool IsVariable = false;
  std::vector<Syntax> Kids;

  bool is(llvm::StringRef Wanted) const { return Kind == Wanted; }
  explicit operator bool() const { return !is("None"); }

  /// "None" if there is no such kid.
  const Syntax &operator[](size_t Position) const {
    static const Syntax None;
    return Position < Kids.size() ? Kids[Position] : None;
  }
  /// The first kid of a kind, or "None".
  const Syntax &kid(llvm::StringRef Wanted) const {
    auto IsWanted = [&](const Syntax &Kid) { return Kid.is(Wanted); };
    return (*this)[llvm::find_if(Kids, IsWanted) - Kids.begin()];
  }
  auto begin() const { return Kids.begin(); }
  auto end() const { return Kids.end(); }

  /// Visits this node and, where \p Visit returns true, those below it.
  void walk(llvm::function_ref<bool(const Syntax &)> Visit) const {
    if (Visit(*this))
      for (const Syntax &Kid : Kids)
        Kid.walk(Visit);
  }
};

} // namespace cudatidy::fortran

#endif
