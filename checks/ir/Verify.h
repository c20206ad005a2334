// A module as text, and whether it is well formed.
#ifndef CUDATIDY_IR_VERIFY_H
#define CUDATIDY_IR_VERIFY_H

#include "ir/Module.h"
#include "llvm/Support/Error.h"

namespace cudatidy::ir {

/// Fails if a node has other kids or numbers than its kind allows.
llvm::Error verify(const Module &M);

void dump(const Module &M, llvm::raw_ostream &Out);

} // namespace cudatidy::ir

#endif
