// All that differs between the supported versions of LLVM.
#ifndef CUDATIDY_FRONTEND_CLANG_COMPAT_H
#define CUDATIDY_FRONTEND_CLANG_COMPAT_H

#include "clang/AST/ASTContext.h"
#include "llvm/Config/llvm-config.h"

namespace cudatidy::compat {

inline clang::QualType typeOfRecord(const clang::ASTContext &Context,
                                    const clang::RecordDecl *Record) {
#if LLVM_VERSION_MAJOR >= 22
  return Context.getCanonicalTagType(Record);
#else
  return Context.getRecordType(Record);
#endif
}

inline auto qualifierOf(const clang::ASTContext &Context,
                        const clang::NamespaceDecl *Space) {
#if LLVM_VERSION_MAJOR >= 22
  return clang::NestedNameSpecifier(Context, Space, std::nullopt);
#else
  return clang::NestedNameSpecifier::Create(Context, nullptr, Space);
#endif
}

} // namespace cudatidy::compat

#endif
