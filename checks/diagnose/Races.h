// How a fault of order is told, and what its witness needs.
#ifndef CUDATIDY_DIAGNOSE_RACES_H
#define CUDATIDY_DIAGNOSE_RACES_H

#include "diagnose/Rule.h"
#include "evidence/Order.h"

namespace cudatidy::rules {

/// 'cudaMemset', the kernel 'add', the host.
std::string nameOf(const Work &W);
/// 'stream', or else "the default stream" and its kin.
std::string nameOf(const Stream &On);
using evidence::nameOf;
/// Where \p W uses the memory of \p Used.
Remark remarkOnUse(const Work &W, const Region &Used);
/// Where \p On is made, if that decides its order with the default stream.
Remark remarkOnKind(const Stream &On);

/// If \p Stray is on the default stream because a caller passed that, moves
/// \p S to that call.
bool blameCallerForStream(Suspicion &S, const Work &Stray, const Trace &Run);

Race::Party partyOf(const Work &W, const Region &Used);
Race raceOf(const Conflict &Found);
inline Race &correctedRace(Suspicion &S) {
  return std::get<Race>(S.Proof.Corrected);
}

/// Why today's drivers let \p Found pass; empty if they do not.
llvm::StringRef luckOf(const Conflict &Found);
/// Whether the host's use in \p Found is a free or the end of a variable.
bool endsMemory(const Conflict &Found);
/// Whether \p Found is about how long memory must be left alone.
bool isAboutLifetime(const Conflict &Found);

/// The conflicts that \p Accepts, less those that the wait for an earlier one
/// would mend too. Those that pass by luck need the check's Strict.
std::vector<Conflict>
distinctConflicts(Context &C,
                  llvm::function_ref<bool(const Conflict &)> Accepts);
/// Adds what all findings of \p Found share: the other operation, the luck, and
/// the call to blame if \p S lies in a wrapper.
void complete(Suspicion &S, const Conflict &Found, Order &Whole);

} // namespace cudatidy::rules

#endif
