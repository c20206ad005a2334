// Memory whose place a program chooses as it runs, as a tensor's by its device.
#ifndef CUDATIDY_EVIDENCE_PLACEMENT_H
#define CUDATIDY_EVIDENCE_PLACEMENT_H

#include "model/Event.h"

namespace cudatidy::evidence {

/// Whether \p Op lies in a branch of its function, or of one that led to it.
/// Guards alone do not show that: paths that meet in a branch lose theirs.
bool isInBranch(const Event &Op);

/// Whether an allocator that can also put memory elsewhere made \p B, and a
/// branch leads to \p Use. Both choices may follow one tag, which was lost. The
/// branch may also follow what code out of sight has said about the memory.
bool isPlacedByTag(const Buffer &B, const Event &Use, const Trace &Run);

} // namespace cudatidy::evidence

#endif
