#include "evidence/Order.h"
#include "support/Limits.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudatidy::evidence {

using api::Action;
using api::Space;

/// What each later event does to one piece of queued work.
class Order::Search {
public:
  Search(const Order &Whole, const Work &Source, Doubt Taken)
      : Whole(Whole), Source(Source), Seen(Taken) {}

  using Visitor = llvm::function_ref<void(const Work &, const BackEdge *)>;
  /// Visits the work that may overtake the source.
  void run(Visitor Overtakes) {
    Whole.Paths.run(
        Whole.Numbers.lookup(Source.Op), Seen.of(Source.On),
        [&](const History &At, Flight &State, const BackEdge *Round) {
          const Work *Later = Whole.workAt(At);
          if (Later && Later->IsCaptured)
            return;
          const Flight Before = State;
          if (ends(*At.Last, Later, State)) {
            State.Stage = Flight::Over;
          } else if (const auto *Tie = llvm::dyn_cast<Wait>(At.Last);
                     Tie && !Later) {
            pass(*Tie, State);
          } else if (Later) {
            if (!follows(*Later, State))
              Overtakes(*Later, Round);
            pass(*Later, State);
          }
          if (State.Stage != Flight::Over)
            return;
          if (!Whole.isForDebugging(*At.Last)) {
            WaitsInLoop |= Whole.shareLoop(*Source.Op, At);
            return Waits.push_back(At.Last);
          }
          State = Before;
          DebugWait = At.Last;
        });
  }

  std::vector<const Event *> Waits;
  const Event *DebugWait = nullptr;
  bool WaitsInLoop = false;

private:
  bool follows(const Work &Later, const Flight &State) const {
    return !Later.isOnHost() &&
           (Seen.mayPrecede(State.Followers, Later.On) ||
            isNullAt(Later.On, *Source.Op) || isNullAt(Source.On, *Later.Op));
  }

  bool mayHaveWaited(const UnseenCall &Call, Queues::Set Followers) const {
    auto IsReached = [&](const Stream &On) {
      if (On.Kind != Stream::Own)
        return false;
      return Call.MayWaitFor == UnseenCall::OwnStreams ||
             (Call.ReachesGlobals && On.Handle->Source.IsInGlobal);
    };
    if (Call.MayWaitFor == UnseenCall::AllStreams ||
        Seen.anyStream(Followers, IsReached))
      return true;
    return Call.MayWaitFor &&
           (llvm::any_of(Call.Streams,
                         [&](const Stream &On) {
                           return Seen.mayPrecede(Followers, On);
                         }) ||
            llvm::any_of(Call.Marks, [&](const BufferRef &Mark) {
              return Seen.mayHold(Followers, Mark.get());
            }));
  }

  /// Whether the host may have waited before \p Op uses any memory.
  bool ends(const Event &Op, const Work *Later, const Flight &State) const {
    if (Later && Later->WaitsForAll)
      return true;
    if (const auto *Call = llvm::dyn_cast<UnseenCall>(&Op))
      return mayHaveWaited(*Call, State.Followers);
    const auto *Tie = llvm::dyn_cast<Wait>(&Op);
    if (!Tie || Tie->Does != Action::HostWait)
      return false;
    if (Tie->On)
      return Seen.mayPrecede(State.Followers, *Tie->On);
    return !Tie->Mark || Seen.mayHold(State.Followers, Tie->Mark.get());
  }

  void pass(const Wait &Tie, Flight &State) {
    if (Tie.Does != Action::Mark && Tie.Does != Action::StreamWait)
      return;
    const bool IsBehind = Seen.mayPrecede(State.Followers, *Tie.On);
    if (IsBehind && Tie.Does == Action::Mark) {
      State.Followers |= Seen.of(Tie.Mark.get());
      Waits.push_back(&Tie);
    }
    if (IsBehind || (Tie.Does == Action::StreamWait &&
                     Seen.mayHold(State.Followers, Tie.Mark.get())))
      State.Followers |= Seen.of(*Tie.On);
  }

  void pass(const Work &Later, Flight &State) {
    // Where the source itself gets by on luck, more of it is no excuse.
    const bool CountsOnDriver =
        Source.From != Space::Host && Source.To != Space::Host;
    // Downloads arrive in turn, whatever their streams.
    const bool ArrivesBefore =
        Source.isDownload() && Later.isDownload() && Later.WaitsForStream;
    const bool IsBehind = follows(Later, State);
    const bool HostWaits = Later.WaitsForStream ||
                           (CountsOnDriver && Later.mayDownloadToPageable());
    if (ArrivesBefore || (IsBehind && HostWaits))
      State.Stage = Flight::Over;
    else if (IsBehind)
      State.Followers |= Seen.of(Later.On);
  }

  const Order &Whole;
  const Work &Source;
  Queues Seen;
};

bool Order::isForDebugging(const Event &Op) const {
  for (const Activation *In = Op.During; In; In = In->Caller)
    if (IsForDebugging(In->At))
      return true;
  return IsForDebugging(Op.At);
}

Order::Order(const Trace &Run, std::function<bool(const Site &)> IsForDebugging)
    : Run(Run), IsForDebugging(std::move(IsForDebugging)), Grouped(Run),
      Paths(Run) {
  bool HasStreams = false;
  for (const History &Each : Run.histories())
    if (std::optional<Work> Found = Each.Last && !Each.Last->OnDevice
                                        ? workOf(*Each.Last)
                                        : std::nullopt) {
      HasStreams |= Found->On.Kind == Stream::Own ||
                    (Found->IsAsyncCall && Found->isCopyOrSet());
      Numbers[Each.Last] = Each.Number;
      Works.emplace(Each.Number, std::move(*Found));
    }
  for (const History &Each : Run.histories())
    if (const auto *Begin = llvm::dyn_cast_or_null<Wait>(Each.Last);
        Begin && Begin->Does == Action::BeginCapture)
      findCapture(Each);
  if (!HasStreams)
    return;
  fillGraphLaunches();
  findPollingLoops();

  for (const Work &First : all()) {
    llvm::ArrayRef<const Event *> Runs = Grouped.runsOf(*First.Op);
    if (Runs.front() != First.Op)
      continue;
    std::vector<Conflict> Found;
    for (const Event *Each : Runs)
      if (auto Known = Numbers.find(Each); Known != Numbers.end())
        llvm::append_range(Found, conflictsOf(Works.at(Known->second)));
    llvm::SmallPtrSet<const Event *, 8> Judged;
    for (const Conflict &Each : Found)
      if (Judged.insert(Grouped.runsOf(*Each.Second->Op).front()).second &&
          holdsOnAllPaths(Each, Found) && !isForDebugging(*First.Op) &&
          !isForDebugging(*Each.Second->Op))
        Conflicts.push_back(Each);
  }
}

/// A loop that does nothing but read one place waits for the data to arrive.
void Order::findPollingLoops() {
  for (const BackEdge &Loop : Run.BackEdges) {
    auto Body = llvm::make_second_range(llvm::make_range(
        Works.lower_bound(Loop.First), Works.lower_bound(Loop.End)));
    auto Polls = [&](const Work &Each) {
      return llvm::isa<HostUse>(Each.Op) && !Each.Regions[0].Writes &&
             Each.Regions[0].Begin.asInteger();
    };
    if (llvm::all_of(Body, Polls))
      for (Work &Each : Body)
        Each.WaitsForAll = true;
  }
}

bool Order::shareLoop(const Event &Op, const History &Other) const {
  const unsigned Own = Numbers.lookup(&Op);
  return llvm::any_of(Run.BackEdges, [&](const BackEdge &Loop) {
    return Loop.First <= std::min(Own, Other.Number) &&
           std::max(Own, Other.Number) < Loop.End;
  });
}

const Work *Order::workAt(const History &At) const {
  auto Found = Works.find(At.Number);
  return Found == Works.end() ? nullptr : &Found->second;
}

static bool isTransfer(const Region &R) { return llvm::isa<Transfer>(R.By); }

/// Regions are compared in a loop's first pass, which a test such as `i % 2`
/// may keep from one of them.
static bool mayMeetInNoPass(const Region &A, const Region &B) {
  auto SelectsPasses = [](const Region &R) {
    unsigned Left = limits::GuardsSearched;
    for (const Guard *G = R.By->Guards.get(); G && Left;
         G = G->Older.get(), --Left)
      if (G->Test->Varies && G->Test->Operator == '=')
        return true;
    return false;
  };
  return isTransfer(A) && isTransfer(B) && varies(B.Begin - A.Begin) &&
         (SelectsPasses(A) || SelectsPasses(B));
}

static bool clash(const Conflict &C) {
  const Region &A = *C.OfFirst, &B = *C.OfSecond;
  // Buffers that take turns come round again.
  const bool ComesRound = C.IsInNextPass && A.Memory && A.Memory->TakesTurns &&
                          C.Second->isOnHost() && B.Writes &&
                          overlapIfSame(A, B);
  if ((!A.Writes && !B.Writes) || !(ComesRound || overlap(A, B)) ||
      mayMeetInNoPass(A, B))
    return false;
  // A blocking call has taken the host's data when it returns.
  if (A.IsHostSide && !C.First->IsAsyncCall)
    return false;
  if (C.Second->isOnHost())
    return A.IsHostSide;
  // A pointer that is not constant may still be only read.
  const bool MayOnlyRead = B.IsOnlyArgument && !A.Writes;
  // Work that is split among streams is often told its part by an argument.
  const bool HasTwoStreams =
      !isDefault(C.First->On) && !isDefault(C.Second->On);
  const bool MayBeOtherPart = HasTwoStreams && A.Begin.isZero() &&
                              B.Begin.isZero() &&
                              ((A.IsOnlyArgument && isKnownToBePartial(B)) ||
                               (B.IsOnlyArgument && isKnownToBePartial(A)));
  const bool RepeatsItself =
      A.By->At.key() == B.By->At.key() && A.Writes && B.Writes;
  return !MayOnlyRead && !MayBeOtherPart && !RepeatsItself &&
         (isTransfer(A) || isTransfer(B) || C.Second->Does == Race::Free);
}

std::vector<Conflict> Order::conflictsOf(const Work &First) const {
  std::vector<Conflict> Found;
  if (!First.IsQueued || First.IsCaptured || First.Regions.empty())
    return Found;
  // A stream in doubt is held against a program only where that uses the
  // default stream beside it.
  for (Doubt Taken : {Doubt::Blocks, Doubt::DoesNotBlock}) {
    auto IsInDoubt = [](const Stream &On) {
      return mayNotBlock(On) && !isNonBlocking(On);
    };
    if (Taken == Doubt::DoesNotBlock && !isDefault(First.On) &&
        !IsInDoubt(First.On))
      break;
    Search Later(*this, First, Taken);
    Later.run([&](const Work &Second, const BackEdge *Round) {
      const bool NeedsDoubt = (isDefault(First.On) && IsInDoubt(Second.On)) ||
                              (isDefault(Second.On) && IsInDoubt(First.On));
      if (NeedsDoubt != (Taken == Doubt::DoesNotBlock) ||
          Found.size() >= limits::RacesOfOne * limits::HostPaths)
        return;
      for (const Region &A : First.Regions)
        for (const Region &B : Second.Regions) {
          Conflict New = {&First, &Second,          &A,
                          &B,     Round != nullptr, Later.DebugWait};
          if (A.Memory != B.Memory || !clash(New))
            continue;
          const bool RecursInEachPass =
              Round && staysPut(A, *Round) && staysPut(B, *Round) &&
              Grouped.runsInEachPass(*First.Op, *Round) &&
              Grouped.runsInEachPass(*Second.Op, *Round);
          if (Round ? RecursInEachPass
                    : Grouped.runTogether(*First.Op, *Second.Op))
            return Found.push_back(New);
        }
    });
    // Any wait in the loop may come before a buffer's next turn.
    llvm::erase_if(Found, [&](const Conflict &Each) {
      return Each.OfFirst->Memory->IsOneOfSeveral && Later.WaitsInLoop;
    });
  }
  return Found;
}

bool Order::holdsOnAllPaths(const Conflict &Found,
                            llvm::ArrayRef<Conflict> All) const {
  auto Clash = [&](const Event *First, const Event *Second) {
    return llvm::any_of(All, [&](const Conflict &Each) {
      return Each.First->Op == First && (!Second || Each.Second->Op == Second);
    });
  };
  for (const Event *First : Grouped.runsOf(*Found.First->Op))
    for (const Event *Second : Grouped.runsOf(*Found.Second->Op))
      if (Found.IsInNextPass ? !Clash(First, nullptr)
                             : !Clash(First, Second) && Second->follows(*First))
        return false;
  return true;
}

std::vector<const Event *> Order::waitsFor(const Work &Queued) const {
  Search Later(*this, Queued, Doubt::DoesNotBlock);
  Later.run([](const Work &, const BackEdge *) {});
  return std::move(Later.Waits);
}

bool Order::isSafeOn(const Work &Moved, const Stream &On) {
  Work &Trial = Works.at(Numbers.lookup(Moved.Op));
  llvm::SaveAndRestore OnOther(Trial.On, On);
  llvm::SaveAndRestore Queued(Trial.IsQueued, true);
  llvm::SaveAndRestore Async(Trial.IsAsyncCall, true);
  llvm::SaveAndRestore Returns(Trial.WaitsForStream, false);
  auto SharesMemory = [&](const Region &R) {
    return llvm::any_of(Trial.Regions, [&](const Region &Own) {
      return Own.Memory == R.Memory;
    });
  };
  return llvm::none_of(all(), [&](const Work &First) {
    return llvm::any_of(First.Regions, SharesMemory) &&
           llvm::any_of(conflictsOf(First), [&](const Conflict &Each) {
             return Each.First == &Trial || Each.Second == &Trial;
           });
  });
}

} // namespace cudatidy::evidence
