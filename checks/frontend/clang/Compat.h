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

} // namespace cudatidy::compat

#endif
