// Which work goes into a graph, and what a launch of that graph uses.
#include "evidence/Order.h"

namespace cudatidy::evidence {

using api::Action;

static bool endsCaptureOn(const Wait &Tie, const Stream &On) {
  return Tie.Does == Action::EndCapture && mayBeSame(*Tie.On, On);
}

static bool mayReplaceCopies(const Trace &Run, const Buffer *Graph) {
  auto IsGraph = [&](const BufferRef &Mark) { return Mark.get() == Graph; };
  return llvm::any_of(Run.all<UnseenCall>(),
                      [&](const UnseenCall &Call) {
                        return llvm::any_of(Call.Marks, IsGraph);
                      }) ||
         llvm::any_of(Run.all<Transfer>(),
                      [](const Transfer &T) { return T.has(api::GraphNode); });
}

void Order::findCapture(const History &Begin) {
  Capture &Open = Captures.emplace_back();
  Open.Begin = llvm::cast<Wait>(Begin.Last);
  const Stream &Origin = *Open.Begin->On;
  const bool EndsInSight = llvm::any_of(Run.all<Wait>(), [&](const Wait &Tie) {
    return Tie.When > Open.Begin->When && endsCaptureOn(Tie, Origin);
  });
  Queues Joined(Doubt::DoesNotBlock);

  auto PassTie = [&](const Wait &Tie, Flight &State) {
    if (endsCaptureOn(Tie, Origin)) {
      State.Stage = Flight::Over;
      Open.End = &Tie;
    } else if (Tie.Does == Action::AskCapture) {
      Open.Questions.push_back(&Tie);
    } else if (Tie.Does == Action::Mark &&
               Joined.mayHold(State.Followers, *Tie.On)) {
      State.Followers |= Joined.of(Tie.Mark.get());
    } else if (Tie.Does == Action::StreamWait &&
               Joined.mayHold(State.Followers, Tie.Mark.get())) {
      State.Followers |= Joined.of(*Tie.On);
    }
  };
  auto PassUnseen = [&](const UnseenCall &Call, Flight &State) {
    if (!Call.MayWaitFor && !Call.ReachesGlobals)
      return;
    Open.Questions.push_back(&Call);
    // It may fork the capture to the streams that it gets, or end it.
    for (const Stream &On : Call.Streams)
      State.Followers |= Joined.of(On);
    if (!EndsInSight)
      State.Stage = Flight::Over;
  };
  Paths.run(Begin.Number, Joined.of(Origin),
            [&](const History &At, Flight &State, const BackEdge *Round) {
              if (const auto *Tie = llvm::dyn_cast<Wait>(At.Last))
                PassTie(*Tie, State);
              else if (const auto *Call = llvm::dyn_cast<UnseenCall>(At.Last))
                PassUnseen(*Call, State);
              auto Found = Works.find(At.Number);
              if (Round || Found == Works.end() || Found->second.isOnHost())
                return;
              Work &Next = Found->second;
              if (Next.IsAsyncCall && Joined.mayHold(State.Followers, Next.On))
                Open.Captured.push_back(&Next);
              else if (Next.isCopyOrSet() && !Next.WaitsForAll)
                Open.Beside.push_back(&Next);
              // What is beside it has a fault of its own, or is meant to run.
              Next.IsCaptured = true;
            });
  Open.MayChange = Open.End && mayReplaceCopies(Run, Open.End->Mark.get());
}

void Order::fillGraphLaunches() {
  for (Work &Replay : llvm::make_second_range(Works))
    if (const auto *Call = llvm::dyn_cast<Wait>(Replay.Op))
      for (const Capture &Each : Captures)
        if (Each.End && Each.End->Mark == Call->Mark && !Each.MayChange)
          for (const Work *Node : Each.Captured)
            if (Node->Does <= Race::Kernel)
              llvm::append_range(Replay.Regions, Node->Regions);
}

} // namespace cudatidy::evidence
