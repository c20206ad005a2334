// Which suspicions stand.
#ifndef CUDATIDY_DIAGNOSE_TRIAGE_H
#define CUDATIDY_DIAGNOSE_TRIAGE_H

#include "diagnose/Rule.h"

namespace cudatidy::rules {

/// Those of \p Found, the suspicions about \p Run in the order of the checks,
/// that no other path excuses and no other check supersedes.
std::vector<const Suspicion *> triage(const Trace &Run,
                                      const std::deque<Suspicion> &Found,
                                      const Settings &Config);

bool isEnabled(const Rule &Check, const Site &At, const Settings &Config);
/// The buffers that \p Op uses; either may be null.
std::array<const Buffer *, 2> memoryOf(const Event &Op);

} // namespace cudatidy::rules

#endif
