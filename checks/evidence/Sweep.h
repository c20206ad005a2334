// Follows one piece of queued work forwards along all paths.
#ifndef CUDATIDY_EVIDENCE_SWEEP_H
#define CUDATIDY_EVIDENCE_SWEEP_H

#include "evidence/Queues.h"

namespace cudatidy::evidence {

/// What is known of that work at one point. Where paths meet, what either has
/// done to order it counts: two conditions may be related out of sight.
struct Flight {
  enum StageType : uint8_t { NotBegun, Pending, Over };
  StageType Stage = NotBegun;
  /// The streams and events that come after it.
  Queues::Set Followers = 0;

  Flight &operator|=(const Flight &Other) {
    Stage = std::max(Stage, Other.Stage);
    Followers |= Other.Followers;
    return *this;
  }
};

class Sweep {
public:
  explicit Sweep(const Trace &Run);

  /// Called for each event at which the work is pending. \p Round is the loop
  /// whose next pass the event lies in, or null.
  using Visitor = llvm::function_ref<void(const History &At, Flight &State,
                                          const BackEdge *Round)>;
  /// Starts after the history numbered \p Start.
  void run(unsigned Start, Queues::Set Followers, Visitor Visit) const;

private:
  Flight goRound(const BackEdge &Loop, const Flight &AtHead,
                 Visitor Visit) const;

  const Trace &Run;
  /// For each history, the number of the last one that goes on from it.
  std::vector<unsigned> LastHeir;
};

} // namespace cudatidy::evidence

#endif
