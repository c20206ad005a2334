// Which types are streams and events, or own one.
#ifndef CUDATIDY_IR_HANDLES_H
#define CUDATIDY_IR_HANDLES_H

#include "api/Conduct.h"
#include "ir/Module.h"

namespace cudatidy::ir {

/// What a value of type \p T is, which may be null.
api::Handle handleOf(const Type *T);
/// Whether an object of type \p T holds a stream or an event, or leads to one.
bool ownsHandle(const Type *T);
/// Where the stream lies in a class that only wraps one, as a view does.
std::optional<Field> wrappedStream(const Type *T);
/// The number of the one parameter that is a stream, a wrapper of one or a
/// reference to one; else 0.
unsigned streamParameter(const Function &F);

} // namespace cudatidy::ir

#endif
