// A Fortran file to a Module.
#ifndef CUDATIDY_FRONTEND_FORTRAN_LOWER_H
#define CUDATIDY_FRONTEND_FORTRAN_LOWER_H

#include "frontend/fortran/Parse.h"
#include "ir/Module.h"

namespace cudatidy::fortran {

/// Lowers the host code of \p File, whose sites point into \p M. Of the files
/// that \p FindModule gives, only the declarations are read.
void lower(const ParseResult &File, ir::Module &M,
           std::function<const Syntax *(llvm::StringRef Name)> FindModule);

} // namespace cudatidy::fortran

#endif
