// The parameter structs that each call takes.
#ifndef CUDATIDY_CONFIRM_RECORDS_H
#define CUDATIDY_CONFIRM_RECORDS_H

#include "model/Event.h"

namespace cudatidy::confirm {

bool isDriver(const api::Function &F);

/// Of a struct that holds a union, the alternative that \p T uses.
const api::Layout *layoutOf(llvm::StringRef Record, const Transfer &T);

/// Whether the call has a parameter or a field with this role.
bool hasRole(const Transfer &T, api::Role Wanted);

} // namespace cudatidy::confirm

#endif
