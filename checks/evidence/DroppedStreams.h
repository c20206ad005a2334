// A function that is meant to work on a stream, and leaves that out of a call.
#ifndef CUDATIDY_EVIDENCE_DROPPEDSTREAMS_H
#define CUDATIDY_EVIDENCE_DROPPEDSTREAMS_H

#include "evidence/Order.h"
#include "ir/Module.h"

namespace cudatidy::evidence {

/// A copy or set on the default stream, of memory that outlives its function.
/// The use that it races with may be out of sight.
struct DroppedStream {
  const Work *Call;
  Stream Meant;
  /// What shows that: other work of the function, or else a parameter that it
  /// never uses.
  const Work *Beside;
  const ir::Variable *Unused;
};

std::vector<DroppedStream> droppedStreams(const Trace &Run, const Order &Whole);
/// The copies and sets on the default stream that are in order with their
/// function's work on the same memory only since its callers' streams block.
std::vector<DroppedStream> reliancesOnBlocking(const Trace &Run,
                                               const Order &Whole);
/// In a program whose kernels all run on non-blocking streams: the blocking
/// calls of an entry point that leave work behind, or download with no wait.
std::vector<const Work *> unguardedCopies(const Trace &Run, const Order &Whole);
/// Whether \p During, or a call that it makes, has a kernel on the default
/// stream.
bool launchesOnDefault(const Activation &During, const Order &Whole);

} // namespace cudatidy::evidence

#endif
