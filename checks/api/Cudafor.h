// The rows for CUDA Fortran's cudafor module, which are made from those for C.
#ifndef CUDATIDY_API_CUDAFOR_H
#define CUDATIDY_API_CUDAFOR_H

#include "api/Api.h"

namespace cudatidy::api {

void addCudaforRows(std::vector<Function> &Table);

/// The row for a name in any letter case, or null. A typed interface takes
/// arrays and counts their elements, whose size is an added last argument.
const Function *findCudafor(llvm::StringRef Name, bool Typed);
bool isCudafor(const Function &Row);
/// Whether it is one of cudafor's, and the manual does not give its unit.
bool hasInferredUnit(const Function *Row);

/// An array element that is assigned to a pointer. The call's name is that of
/// the function which would give its address.
const Function &valueAsAddress();
/// An assignment between host and device arrays.
const Function &sectionCopy();

} // namespace cudatidy::api

#endif
