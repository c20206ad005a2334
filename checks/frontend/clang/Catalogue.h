// Which of the described classes and functions a declaration is.
#ifndef CUDATIDY_FRONTEND_CLANG_CATALOGUE_H
#define CUDATIDY_FRONTEND_CLANG_CATALOGUE_H

#include "api/Classes.h"
#include "clang/AST/ASTContext.h"
#include <map>

namespace cudatidy::lowering {

/// Holds what is declared in place of missing headers, under the same names.
inline constexpr llvm::StringLiteral AbsentNamespace = "__cuda_tidy_absent";

/// A class, or one instance of a template, that has a record.
struct Described {
  const api::Class *Record = nullptr;
  /// Null if it is chosen at run time.
  clang::QualType Element;
  /// The count that a template's argument gives.
  std::optional<int64_t> Length;
  api::Space Memory = api::Space::Unknown;
  bool IsStandIn = false;
  /// What the analysis keeps for an object, in place of its fields.
  llvm::SmallVector<api::Meaning, 4> Slots;

  std::optional<unsigned> slot(api::Meaning Means) const;
  /// Whether each size of element has its own slot for data, after the others.
  bool hasTypedSlots() const { return Record->IsExact && Element.isNull(); }
  const api::Signature *field(llvm::StringRef Name) const;
};

class Catalogue {
public:
  using Arguments = llvm::ArrayRef<const clang::Expr *>;

  Catalogue(clang::ASTContext &Context, const api::Libraries &User);

  const Described *classOf(const clang::RecordDecl *Record);
  const Described *classOf(clang::QualType T) {
    return T.isNull() ? nullptr : classOf(T->getAsRecordDecl());
  }
  const api::Signature *member(const Described &Class,
                               const clang::FunctionDecl *Method,
                               Arguments Args);
  const api::Signature *function(const clang::FunctionDecl *Callee,
                                 Arguments Args);
  bool describesFunction(llvm::StringRef Name) const {
    return Functions.contains(Name);
  }

private:
  Described describe(const api::Class &Record, const clang::RecordDecl *D);
  bool accepts(const api::Signature &Wanted, Arguments Args);
  bool accepts(api::Meaning Means, clang::QualType Given);

  clang::ASTContext &Context;
  /// By the last part of their names, with the user's first.
  llvm::StringMap<llvm::SmallVector<const api::Class *, 1>> Classes;
  llvm::StringMap<llvm::SmallVector<const api::Signature *, 1>> Functions;
  std::map<const clang::Decl *, std::optional<Described>> Known;
};

} // namespace cudatidy::lowering

#endif
