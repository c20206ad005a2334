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
  explicit Guesses(clang::ASTContext &Context) : Context(Context) {}

  /// What C++ must have parsed before the first guess.
  static std::string header();

  /// For the name that \p Use asks about, written within \p Enclosing.
  clang::NamedDecl *declare(const NameUse &Use, clang::DeclContext *Enclosing);
  /// The same for the last name of its path.
  clang::NamedDecl *declareLast(const NameUse &Use);
  /// A class of which nothing is known. One name is one class whatever its
  /// qualifiers, since a using-directive may have hidden those.
  clang::RecordDecl *type(llvm::StringRef Name);
  /// Where a lookup finds the \p Type that was guessed.
  clang::NamespaceDecl *homeOf(clang::NamedDecl *Type);

private:
  clang::NamedDecl *value(llvm::StringRef Name);
  clang::NamedDecl *classTemplate(llvm::StringRef Name);
  clang::NamedDecl *scope(const NameUse &Use, clang::DeclContext *Enclosing);
  clang::RecordDecl *record(llvm::StringRef Name, clang::DeclContext *Parent);
  void define(clang::RecordDecl *Record);
  template <class Kind> Kind *fromHeader(llvm::StringRef Name);

  clang::ASTContext &Context;
  llvm::StringMap<clang::NamedDecl *> Values, Templates;
  llvm::StringMap<clang::RecordDecl *> Types;
};

} // namespace cudatidy

#endif
