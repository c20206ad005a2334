// Memory that is changed or ends while queued work, or a graph, still needs it.
#include "diagnose/Races.h"
#include "evidence/Remarks.h"

namespace cudatidy::rules {

using api::Action;

static void reportHostChange(Context &C, const Conflict &Found) {
  const bool Dies = llvm::isa<ScopeEnd>(Found.Second->Op);
  // The end of a scope has no statement to point to.
  const Event &At = Dies ? *Found.First->Op : *Found.Second->Op;
  Suspicion &S =
      C.report(At, raceOf(Found),
               phrase("{0} {1} while a copy {2} it may still be queued",
                      nameOf(*Found.OfFirst->Memory),
                      Dies                ? "goes out of scope"
                      : endsMemory(Found) ? "is freed"
                                          : "is overwritten",
                      Found.OfFirst->Writes ? "into" : "from"));
  S.Because.push_back({At.At, "wait for " + nameOf(Found.First->On) +
                                  (Dies ? " after this" : " before this")});
  complete(S, Found, C.order());
  correctedRace(S).Between = Race::HostWait;
}

static void reportStreamOrdered(Context &C, const Conflict &Found) {
  const Work &First = *Found.First, &Second = *Found.Second;
  const std::string Memory = nameOf(*Found.OfFirst->Memory);
  Suspicion &S = C.report(
      *Second.Op, raceOf(Found),
      Second.Does == Race::Free
          ? phrase("{0} is freed on {1} while {2} may still use it on {3}",
                   Memory, nameOf(Second.On), nameOf(First), nameOf(First.On))
          : phrase("{0} is used on {1} before {2} may have allocated it",
                   Memory, nameOf(Second.On), nameOf(First.On)));
  S.Because.push_back(
      {Second.Op->At, "before this, make " + nameOf(Second.On) +
                          " wait for an event that is recorded after that"});
  complete(S, Found, C.order());
  correctedRace(S).Between = Race::Mark;
}

namespace {

/// The host memory of one captured copy, which each launch of the graph uses.
class CapturedMemory {
public:
  CapturedMemory(Context &C, const Capture &Graph, const Work &Copy,
                 const Region &Side)
      : C(C), Graph(Graph), Copy(Copy), Side(Side) {}

  void check() {
    for (const Work &Later : C.order().all())
      if (Later.isOnHost() && Later.Regions[0].Writes &&
          overlap(Side, Later.Regions[0]) && !llvm::isa<HostUse>(Later.Op) &&
          Later.Op->follows(*Copy.Op) && checkEnd(Later))
        return;
    for (const Work &Later : C.order().all())
      if (llvm::isa<HostUse>(Later.Op) && Later.Regions[0].Writes &&
          !Side.Writes && overlap(Side, Later.Regions[0]) && checkReuse(Later))
        return;
  }

private:
  bool mayLaunch(const Event &Op) const {
    if (const auto *Call = llvm::dyn_cast<UnseenCall>(&Op))
      return Call->MayWaitFor == UnseenCall::AllStreams || !Call->Marks.empty();
    const auto *Call = llvm::dyn_cast<Wait>(&Op);
    return Call && Call->Does == Action::LaunchGraph &&
           mayBeSame(Call->Mark.get(), Graph.End->Mark.get());
  }

  bool checkEnd(const Work &End) {
    const Statements &Paths = C.order().statements();
    const Event *Late = nullptr;
    bool MayHaveRun = false;
    for (const Event &Op : C.Run.all()) {
      if (Op.When < Graph.End->When || !mayLaunch(Op))
        continue;
      const auto *Call = llvm::dyn_cast<Wait>(&Op);
      if (llvm::none_of(Paths.runsOf(*End.Op),
                        [&](const Event *Each) { return Op.follows(*Each); }))
        MayHaveRun = true;
      else if (!Late && Call && Call->Mark == Graph.End->Mark &&
               Paths.runTogether(*End.Op, Op))
        Late = Call;
    }
    const bool IsFree = llvm::isa<Release>(End.Op);
    // A graph that has never run is kept for a launch out of sight.
    if (!Late &&
        (MayHaveRun || (IsFree && Paths.isConditional(*End.Op, *Copy.Op))))
      return false;
    Suspicion &S = report(End, IsFree ? "is freed" : "goes out of scope");
    if (Late)
      S.Because.push_back({Late->At, "the graph is launched here"});
    return true;
  }

  /// Filling memory anew for each launch is how a graph gets its input. Doing
  /// so between two copies of one graph loses the first.
  bool checkReuse(const Work &Write) {
    auto IsInLoopWith = [&](const BackEdge &Loop) {
      const unsigned Began = Loop.Of->Began;
      const Statements &Paths = C.order().statements();
      return Graph.Begin->When < Began && Began < Write.Op->When &&
             Copy.transfer()->Within == Loop.Of &&
             Copy.Op->follows(*Write.Op) && staysPut(Side, Loop) &&
             staysPut(Write.Regions[0], Loop) &&
             Paths.runsInEachPass(*Write.Op, Loop) &&
             Paths.runsInEachPass(*Copy.Op, Loop);
    };
    auto ReadsAgain = [&](const Work *Next) {
      return Next->Does == Race::Copy && Next->Op->When > Write.Op->When &&
             overlap(Next->Regions[1], Write.Regions[0]) &&
             Write.Op->follows(*Copy.Op) && Next->Op->follows(*Write.Op);
    };
    if (llvm::none_of(C.Run.BackEdges, IsInLoopWith) &&
        llvm::none_of(Graph.Captured, ReadsAgain))
      return false;
    report(Write, "is filled again for another copy");
    return true;
  }

  Suspicion &report(const Work &Change, llvm::StringRef How) {
    Race Written = raceOf({&Copy, &Change, &Side, &Change.Regions[0]});
    Written.Setting = Race::BeforeReplay;
    Suspicion &S = C.report(
        *Copy.Op, Written,
        phrase("{0} {1} before the graph that captures this copy is launched",
               nameOf(*Side.Memory), How));
    S.Other = Change.Op;
    S.Because = {remarkOnUse(Change, Change.Regions[0]),
                 {Graph.Begin->At, "the capture begins here; a graph keeps the "
                                   "address, and copies at each launch"}};
    correctedRace(S).Between = Race::HostWait;
    return S;
  }

  Context &C;
  const Capture &Graph;
  const Work &Copy;
  const Region &Side;
};

} // namespace

static void checkAll(Context &C) {
  for (const Conflict &Found : distinctConflicts(C, isAboutLifetime))
    (Found.Second->isOnHost() ? reportHostChange : reportStreamOrdered)(C,
                                                                        Found);
  for (const Capture &Graph : C.order().captures())
    if (Graph.End && !Graph.MayChange)
      for (const Work *Copy : Graph.Captured)
        for (const Region &Side : Copy->Regions)
          if (Side.IsHostSide && Side.Memory &&
              !C.order().statements().isConditional(*Graph.Begin, *Copy->Op))
            CapturedMemory(C, Graph, *Copy, Side).check();
}

template <> Rule declare<Checks::AsyncLifetime>() {
  return Rule("cuda-async-lifetime",
              "memory that changes or ends while a queued copy needs it",
              checkAll)
      .hasStrict()
      .judgesOrder();
}

} // namespace cudatidy::rules
