// Declarations that stand for names which nothing declares.
#ifndef CUDATIDY_PARSE_GUESSES_H
#define CUDATIDY_PARSE_GUESSES_H

#include "parse/NameUse.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringMap.h"

namespace cudatidy {

/// No lookup finds a guess, so a wrong one does not harm the next use.
class Guesses {
public:
  /// \p Current and \p Imports follow the parser: where it is, and the paths in
  /// the `using` lines that it has come to.
  Guesses(clang::ASTContext &Context, clang::DeclContext *const &Current,
          const std::vector<NameUse> &Imports)
      : Context(Context), Current(Current), Imports(Imports) {}

  /// What C++ must have parsed before the first guess.
  static std::string header();

  /// For the name that \p Use asks about.
  clang::NamedDecl *declare(const NameUse &Use);
  /// The same for the last name of its path.
  clang::NamedDecl *declareLast(const NameUse &Use);
  /// A class of which nothing is known. One name is one class whatever its
  /// qualifiers, since a using-directive may have hidden those.
  clang::RecordDecl *type(llvm::StringRef Name);
  /// Where a lookup finds the \p Type that was guessed.
  clang::NamespaceDecl *homeOf(clang::NamedDecl *Type);

private:
  /// The class or function of a described library that \p Use names, or null.
  clang::NamedDecl *standIn(const NameUse &Use);
  clang::NamedDecl *value(llvm::StringRef Name);
  clang::NamedDecl *classTemplate(llvm::StringRef Name,
                                  llvm::StringRef MemberType);
  clang::NamedDecl *scope(const NameUse &Use);
  clang::RecordDecl *record(llvm::StringRef Name, clang::DeclContext *Parent);
  void define(clang::RecordDecl *Record);
  template <class Kind> Kind *fromHeader(llvm::StringRef Name);

  clang::ASTContext &Context;
  clang::DeclContext *const &Current;
  const std::vector<NameUse> &Imports;
  llvm::StringMap<clang::NamedDecl *> Values, Templates;
  llvm::StringMap<clang::RecordDecl *> Types;
};

} // namespace cudatidy

#endif
