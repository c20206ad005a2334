#include "evidence/Sweep.h"
#include "support/Limits.h"

namespace cudatidy::evidence {

namespace {

/// The states after the histories from one number on.
class Flights {
public:
  /// \p Earlier is the state after any history with a lower number.
  Flights(unsigned First, Flight Earlier) : First(First), Earlier(Earlier) {}

  Flight &after(const History *At) {
    return At && At->Number >= First ? States[At->Number - First] : Earlier;
  }
  void add(const Flight &State) { States.push_back(State); }
  /// Adds the next history, and returns whether the work is pending after it.
  bool pass(const History &At, const BackEdge *Round, Sweep::Visitor Visit) {
    Flight State = after(At.Before);
    if (!At.Last)
      State |= after(At.OrBefore);
    else if (State.Stage == Flight::Pending)
      Visit(At, State, Round);
    add(State);
    return State.Stage == Flight::Pending;
  }

private:
  const unsigned First;
  Flight Earlier;
  llvm::SmallVector<Flight, 64> States;
};

} // namespace

Sweep::Sweep(const Trace &Run) : Run(Run), LastHeir(Run.histories().size()) {
  for (const History &Each : Run.histories())
    for (const History *Past : {Each.Before, Each.OrBefore})
      if (Past)
        LastHeir[Past->Number] = Each.Number;
  for (const BackEdge &Loop : Run.BackEdges) {
    unsigned &Last = LastHeir[Loop.Again->Number];
    Last = std::max(Last, Loop.End);
  }
}

/// Runs the next pass, and returns the state in which it leaves the loop.
Flight Sweep::goRound(const BackEdge &Loop, const Flight &AtHead,
                      Visitor Visit) const {
  if (Loop.End - Loop.First > limits::OrderWindow)
    return {Flight::Over, 0};
  Flights Next(Loop.First, AtHead);
  for (unsigned Number = Loop.First; Number < Loop.End; ++Number)
    Next.pass(Run.histories()[Number], &Loop, Visit);
  Flight Leaving;
  for (const History *Exit : Loop.Exits)
    Leaving |= Next.after(Exit);
  return Leaving;
}

void Sweep::run(unsigned Start, Queues::Set Followers, Visitor Visit) const {
  Flights Known(Start, Flight());
  Known.add({Flight::Pending, Followers});
  auto Loop = llvm::partition_point(
      Run.BackEdges, [&](const BackEdge &Each) { return Each.End <= Start; });
  unsigned Horizon = LastHeir[Start];
  for (unsigned Number = Start + 1;
       Number <= std::min(Horizon, Start + limits::OrderWindow); ++Number) {
    for (; Loop != Run.BackEdges.end() && Loop->End == Number; ++Loop)
      if (Flight &Again = Known.after(Loop->Again);
          Again.Stage == Flight::Pending && Loop->First <= Start)
        Again |= goRound(*Loop, Again, Visit);
    if (Number < Run.histories().size() &&
        Known.pass(Run.histories()[Number], nullptr, Visit))
      Horizon = std::max(Horizon, LastHeir[Number]);
  }
}

} // namespace cudatidy::evidence
