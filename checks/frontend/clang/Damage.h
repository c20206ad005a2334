// What parse errors have made untrue in an AST that looks whole.
#ifndef CUDATIDY_FRONTEND_CLANG_DAMAGE_H
#define CUDATIDY_FRONTEND_CLANG_DAMAGE_H

#include "clang/AST/ASTContext.h"
#include "clang/AST/OperationKinds.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace cudatidy::lowering {

inline constexpr llvm::StringLiteral GuessedMark = "cuda-tidy guessed";

/// Says that the real class may have other members than \p Record has.
void markGuessed(clang::RecordDecl *Record);

/// A type of which only the name is known.
bool isOpaque(clang::QualType T);

/// Whether an error has left a part of \p S out, or without its type.
bool isDamaged(const clang::Stmt *S);

/// Whether the operator leaves its operands alone, whatever their types are.
/// Streams and archives take `>>` and `&` to fill a variable.
bool onlyReads(clang::BinaryOperatorKind Operator);

/// Clang gives every class a size and every enumerator a value, and computes
/// with them, also where it had to make them up.
class Damage {
public:
  explicit Damage(clang::ASTContext &Context);

  bool hidesSize(clang::QualType T);
  /// Whether the constant that Clang makes of \p S may be wrong.
  bool hidesValue(const clang::Stmt *S);
  bool hides(const clang::Decl *D);

private:
  class Finder;
  bool examine(const clang::Decl *D);

  clang::ASTContext &Context;
  const bool HasErrors;
  llvm::DenseMap<const clang::Decl *, bool> Known;
  /// Arrays that are somewhere declared with a made-up length.
  llvm::DenseSet<const clang::Type *> Arrays;
};

} // namespace cudatidy::lowering

#endif
