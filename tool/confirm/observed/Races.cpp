// Claims about order. A race is there if nothing that the program called orders
// the two uses, whichever of them won.
#include "confirm/observed/Claim.h"
#include "confirm/observed/Geometry.h"
#include "confirm/observed/Ptx.h"
#include <set>

using llvm::formatv;

namespace cudatidy::observed {

using api::Action;

static bool isWork(const Operation &Op) {
  if (Op.Launched || Op.Does == Action::LaunchGraph)
    return true;
  if (Op.Moves.empty() || (Op.Row->Traits & api::GraphNode))
    return false;
  return Op.Does <= Action::Set || Op.Stream;
}

static bool isAsync(const Operation &Op) { return Op.Stream.has_value(); }

static bool hasPageableTarget(const Operation &Op) {
  return Op.Does == Action::Copy && Op.Moves.front().Dst.In->isPageable();
}

/// Whether the call returns only when the earlier work of its stream is done.
/// A call that names no stream does, unless it stays on the device.
static bool waitsForStream(const Operation &Op) {
  if (Op.Does != Action::Copy && Op.Does != Action::Set)
    return false;
  const Move &M = Op.Moves.front();
  if (isAsync(Op))
    return hasPageableTarget(Op);
  return !M.Dst.In->isOnDevice() ||
         (Op.Does == Action::Copy && !M.Src.In->isOnDevice());
}

/// Whether its own work may still be queued when the call returns.
static bool returnsEarly(const Operation &Op) {
  return !waitsForStream(Op) ||
         (!isAsync(Op) && Op.Moves.front().Dst.In->isOnDevice() &&
          Op.Moves.front().Src.In->isPageable());
}

namespace {

/// The streams and events that come after one piece of queued work.
class Sweep {
public:
  Sweep(const Process &P, const Step &First) : P(P), Streams{First.Stream} {
    if (!returnsEarly(*First.Op))
      Waited = First.Op;
  }

  bool follows(const Step &S) const {
    auto Blocks = [&](unsigned Stream) {
      return P.Streams[Stream] != Queue::NonBlocking;
    };
    return Waited || Streams.count(S.Stream) ||
           (S.Stream ? Blocks(S.Stream) && Streams.count(0)
                     : llvm::any_of(Streams, Blocks));
  }

  void pass(const Step &S) {
    const Operation &Op = *S.Op;
    if (Waited || S.IsChange || S.isCaptured() || S.Status > 0)
      return;
    const bool Follows = Op.Mark && Op.Does == Action::HostWait
                             ? Marks.count(Op.Mark)
                             : follows(S);
    if (Op.Does == Action::Mark)
      Follows ? void(Marks.insert(Op.Mark)) : void(Marks.erase(Op.Mark));
    const bool Queues =
        isWork(Op) || Op.Does == Action::Mark || Op.Does == Action::StreamWait;
    if ((Queues && Follows) ||
        (Op.Does == Action::StreamWait && Marks.count(Op.Mark)))
      Streams.insert(S.Stream);

    const bool WaitsForAll =
        Op.Does == Action::HostWait && !Op.Stream && !Op.Mark;
    if (WaitsForAll || (Follows && (Op.Does == Action::HostWait ||
                                    (isWork(Op) && waitsForStream(Op)))))
      Waited = &Op;
    // These wait in practice, or in a way that is not followed.
    const bool Frees =
        (Op.Does == Action::Free || Op.Does == Action::Unregister) &&
        !isAsync(Op) && Op.Moves.front().Dst.exists();
    if (Frees || (!Op.Row && !Op.Launched) ||
        (Op.Row && (Op.Row->Traits & api::OrdersAllStreams))) {
      Waited = &Op;
      IsInDoubt = true;
    }
    IsInDoubt |= P.Streams[S.Stream] == Queue::Unknown;
  }

  /// The call after which the host knows that the work is done.
  const Operation *Waited = nullptr;
  bool IsInDoubt = false;

private:
  const Process &P;
  std::set<unsigned> Streams;
  std::set<uint64_t> Marks;
};

/// Memory that a piece of work uses.
struct Region {
  Move Shape;
  bool Writes = false;
  /// A kernel is given a pointer, and how it uses that is not known.
  bool IsArgument = false;

  Span span() const { return {Shape, Shape.Dst}; }
};

class RaceJudge {
public:
  RaceJudge(const Claim &C, const Race &Written) : C(C), Written(Written) {}

  Verdict judge() {
    const bool HasHost =
        Written.First.Does == Race::Host || Written.Second.Does == Race::Host;
    bool SawAll = true, SawSite = false;
    for (const auto &P : C.Run.Processes) {
      SawAll &= P->IsWhole && !P->HasSeveralContexts;
      for (size_t At = 0; At < P->Ordered && !Verdicts.isSettled(); ++At) {
        const Step &S = P->Steps[At];
        if (S.IsChange || S.Status || S.isCaptured() || !isWork(*S.Op))
          continue;
        SawSite |= isOwn(S) || (HasHost && isOther(S));
        if (isOwn(S) || isOther(S))
          HasHost ? sweepToHost(*P, At) : sweepToWork(*P, At);
      }
    }
    if (!Verdicts.Best)
      return {Inconclusive,
              !SawSite  ? C.Site.whyUnseen()
              : HasHost ? "the copy was queued, and what the host did with its "
                          "memory cannot be seen"
                        : "no other work was seen to use the same memory"};
    if (Verdicts.Best->Kind == Refuted && (!SawAll || !StepsLeft))
      Verdicts.Best =
          say<Inconclusive>("{0}; but not all of the run's order is known",
                            Verdicts.Best->Evidence);
    return *Verdicts.Best;
  }

private:
  bool isOwn(const Step &S) const { return C.Site.depthIn(*S.Op->From); }
  /// With no other site, the finding is about any work on another stream.
  bool isOther(const Step &S) const {
    return C.OtherSite.isEmpty() ? S.Stream != 0
                                 : C.OtherSite.depthIn(*S.Op->From);
  }

  bool isWhole(const Step &S) const {
    return !C.OtherSite.isEmpty() &&
           (C.Site.isWhole(C.Site.depthIn(*S.Op->From)) ||
            C.OtherSite.isWhole(C.OtherSite.depthIn(*S.Op->From)));
  }

  static std::string nameOf(const Process &P, const Step &S) {
    static constexpr const char *Queues[] = {
        "the default stream", "a blocking stream", "a non-blocking stream",
        "a stream"};
    return formatv("{0} on {1}", describe(*S.Op),
                   Queues[int(P.Streams[S.Stream])]);
  }

  void addRegions(const Operation &Op, std::vector<Region> &Into) const {
    auto Flat = [](const Side &At, uint64_t Address, uint64_t Bytes) {
      Move Shape;
      Shape.Dst.In = At.In;
      Shape.Dst.Address = Address;
      Shape.Width = Bytes;
      return Shape;
    };
    for (const Move &M : Op.Moves) {
      const Block &B = *M.Dst.In;
      Into.push_back(
          {Op.Does > Action::Set ? Flat(M.Dst, B.Base, B.Bytes) : M, true});
      if (Op.Does == Action::Copy) {
        Into.push_back({M, false});
        Into.back().Shape.Dst = M.Src;
      }
    }
    if (!Op.Launched)
      return;
    const Footprint Found = footprintOf(C.Run.codeOf(Op), *Op.Launched);
    for (const Side &Given : Op.Launched->Pointers) {
      // The first and the last byte that it reads, and that it writes.
      std::optional<std::pair<uint64_t, uint64_t>> Ends[2];
      for (const DeviceAccess &A : Found.Accesses)
        if (auto &Seen = Ends[A.Writes]; A.Pointer == Given.Address)
          Seen = Seen ? std::pair(std::min(Seen->first, A.Address),
                                  std::max(Seen->second, A.Address))
                      : std::pair(A.Address, A.Address);
      for (bool Writes : {false, true})
        if (const auto &Seen = Ends[Writes])
          for (uint64_t Address : {Seen->first, Seen->second})
            Into.push_back({Flat(Given, Address, 1), Writes});
      if (!Found.IsComplete && !Ends[0] && !Ends[1])
        Into.push_back({Flat(Given, Given.Address, 1), false, true});
    }
  }

  const std::vector<Region> &regionsOf(const Process &P, const Step &S) {
    constexpr size_t MostLaunches = 64;
    static const std::vector<Region> None;
    if (S.Op->Launched && !Regions.count(S.Op) && ++Launches > MostLaunches) {
      StepsLeft = 0;
      return None;
    }
    auto [Known, IsNew] = Regions.try_emplace(S.Op);
    if (IsNew)
      addRegions(*S.Op, Known->second);
    if (IsNew && S.Op->Does == Action::LaunchGraph && S.Capture)
      for (const Step &Node : P.Steps)
        if (Node.isCaptured() && Node.Capture == S.Capture && isWork(*Node.Op))
          addRegions(*Node.Op, Known->second);
    return Known->second;
  }

  /// Memory that both use, and at least one writes.
  const Region *shared(const Process &P, const Step &First,
                       const Step &Second) {
    for (const Region &A : regionsOf(P, First))
      for (const Region &B : regionsOf(P, Second))
        if ((A.Writes || B.Writes) && A.span().overlaps(B.span()))
          return A.Shape.Width >= B.Shape.Width ? &A : &B;
    return nullptr;
  }

  void sweepToWork(const Process &P, size_t From) {
    // The driver puts a pageable upload up to this size into the command
    // itself.
    constexpr uint64_t InlineUploadBytes = 16 << 10;
    const Step &First = P.Steps[From];
    Sweep After(P, First);
    for (size_t At = From + 1; At < P.Ordered && StepsLeft;
         After.pass(P.Steps[At++])) {
      --StepsLeft;
      const Step &Second = P.Steps[At];
      if (After.Waited && Verdicts.Best)
        return;
      const bool ArePair = (isOwn(First) && isOther(Second)) ||
                           (isOther(First) && isOwn(Second));
      if (!ArePair || Second.IsChange || Second.Status || Second.isCaptured() ||
          !isWork(*Second.Op))
        continue;
      const bool IsOrdered = After.follows(Second);
      const Region *Both =
          IsOrdered && Verdicts.Best ? nullptr : shared(P, First, Second);
      if (!Both)
        continue;
      const std::string Fact =
          formatv("{0} and {1} used the same {2}", nameOf(P, First),
                  nameOf(P, Second), describe(Both->Shape));
      if (IsOrdered) {
        const bool IsSure = !After.IsInDoubt &&
                            First.Op->Thread == Second.Op->Thread &&
                            isWhole(First) && isWhole(Second) &&
                            P.Streams[Second.Stream] != Queue::Unknown;
        // A finding may say that the code works only on a blocking stream.
        const bool IsLuck =
            !After.Waited && !First.Stream != !Second.Stream &&
            std::min(Written.First.On, Written.Second.On) == Race::Default &&
            std::max(Written.First.On, Written.Second.On) ==
                Race::NonBlocking &&
            P.Streams[std::max(First.Stream, Second.Stream)] == Queue::Blocking;
        Verdicts.add(
            {IsLuck   ? Latent
             : IsSure ? Refuted
                      : Inconclusive,
             Fact + (After.Waited ? ", and '" + After.Waited->Name.str() +
                                        "' waited between them"
                                  : ", and their streams order them")});
        continue;
      }
      const bool IsDoneAtOnce =
          First.Op->Does == Action::Allocate ||
          (First.Op->Does == Action::Copy && waitsForStream(*First.Op) &&
           Span(First.Op->Moves[0], First.Op->Moves[0].Dst).Width <=
               InlineUploadBytes &&
           First.Op->Moves[0].Height == 1);
      Verdicts.add(
          {IsDoneAtOnce ? Latent : Confirmed,
           Fact + ", and no wait or event ordered them" +
               (IsDoneAtOnce ? "; today's drivers finish the first at once"
                             : "")});
      return;
    }
  }

  /// The observer notices when the source of a queued upload changes.
  void sweepToHost(const Process &P, size_t From) {
    const Step &First = P.Steps[From];
    if (First.Op->Does != Action::Copy || !Written.Second.Writes)
      return;
    const Move &Upload = First.Op->Moves.front();
    auto MayWrite = [&](const Operation *User) {
      return User->Launched || llvm::any_of(User->Moves, [&](const Move &M) {
               return User->Does <= Action::Set && M.Dst.In == Upload.Src.In;
             });
    };
    if (llvm::any_of(Upload.Src.In->Users, MayWrite))
      return;
    Sweep After(P, First);
    for (size_t At = From + 1; At < P.Ordered && StepsLeft;
         After.pass(P.Steps[At++])) {
      --StepsLeft;
      const Step &Next = P.Steps[At];
      if (Next.Op->From != First.Op->From || Next.Op->Moves.empty() ||
          Next.Op->Moves.front().Src.Address != Upload.Src.Address)
        continue;
      if (Next.IsChange && !After.Waited)
        Verdicts.add(say<Confirmed>(
            "the host changed the pinned source of {0}, of {1}, before "
            "anything waited for that copy",
            nameOf(P, First), describe(Upload)));
      else if (Next.IsChange)
        Verdicts.add({After.IsInDoubt ? Inconclusive : Refuted,
                      formatv("the host changed the source of {0} only after "
                              "'{1}' had waited for it",
                              nameOf(P, First), After.Waited->Name)});
      if (Next.IsChange || After.Waited)
        return;
    }
  }

  const Claim &C;
  const Race &Written;
  Tally Verdicts;
  std::map<const Operation *, std::vector<Region>> Regions;
  size_t Launches = 0, StepsLeft = 20000000;
};

} // namespace

static Verdict judgeCapture(const Claim &C, const Instance &Call) {
  constexpr int FirstCaptureError = 900, LastCaptureError = 908;
  const Step &S = Call.step();
  const llvm::StringRef Name = S.Op->Name;
  if (!S.OpenCapture)
    return say<Inconclusive>("'{0}' ran, but not during a capture", Name);
  if (S.Status)
    return {
        S.Status >= FirstCaptureError && S.Status <= LastCaptureError
            ? Confirmed
            : Inconclusive,
        formatv("'{0}' was called during a capture{1}", Name, Call.outcome())};
  if (S.isCaptured())
    return C.denied("'" + Name + "' became part of the graph");
  const Move &M = S.Op->Moves.front();
  const bool SharesMemory = llvm::any_of(Call.In.Steps, [&](const Step &Node) {
    return Node.isCaptured() && Node.Capture == S.OpenCapture &&
           (llvm::is_contained(M.Dst.In->Users, Node.Op) ||
            llvm::is_contained(M.Src.In->Users, Node.Op));
  });
  return {
      !S.Stream || SharesMemory ? Confirmed : Inconclusive,
      formatv("'{0}' ran at once during a capture, so the graph lacks its {1}",
              Name, describe(M))};
}

Verdict judgeRace(const Claim &C, const Race &Written) {
  if (Written.Setting == Race::InCapture)
    return C.judgeCalls(
        [](const Operation &Op) {
          return Op.Does <= Action::Set && !Op.Moves.empty();
        },
        [&](const Instance &Call) { return judgeCapture(C, Call); });
  if (Written.Setting == Race::BeforeReplay)
    return {Inconclusive,
            "what the host does with a graph's memory cannot be seen"};
  return RaceJudge(C, Written).judge();
}

} // namespace cudatidy::observed
