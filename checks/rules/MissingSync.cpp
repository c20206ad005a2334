// A copy or a set, and another use of its memory, that nothing orders.
#include "diagnose/Races.h"
#include "diagnose/StreamEdits.h"
#include "evidence/DroppedStreams.h"
#include "evidence/Remarks.h"

namespace cudatidy::rules {

/// The one of the two that is on the default stream, if the other is on a
/// stream of the program's.
static const Work *strayOf(const Conflict &Found) {
  if (Found.Second->isOnHost())
    return nullptr;
  return isDefault(Found.First->On)    ? Found.First
         : isDefault(Found.Second->On) ? Found.Second
                                       : nullptr;
}

static void adviseStream(Suspicion &S, const Work &Stray, const Stream &Meant) {
  S.Because.push_back(remarkOnKind(Meant));
  const bool HostWaits = Stray.isDownload() && !Stray.IsAsyncCall;
  S.Because.push_back({S.At ? S.At : Stray.Op->At,
                       "queue this on " + nameOf(Meant) +
                           (HostWaits ? " and then wait for that stream"
                                      : ", or wait between the two")});
  if (!isNonBlocking(Meant) && !S.WorksByLuck)
    S.worksOnly("if that is a blocking stream");
  correctedRace(S).Between = Race::SameStream;
}

static llvm::StringRef spellingIn(const Work &Stray, const Work &Other) {
  return Other.Op->During == Stray.Op->During && Other.On.At.Editable
             ? Other.On.At.text()
             : "";
}

static void reportStray(Context &C, const Conflict &Found, const Work &Stray) {
  const Work &Other = &Stray == Found.First ? *Found.Second : *Found.First;
  Suspicion &S = C.report(
      *Stray.Op, raceOf(Found),
      phrase("{0} uses {1} on the default stream, and nothing orders it with "
             "{2} on {3}",
             nameOf(Stray), nameOf(*Found.OfFirst->Memory), nameOf(Other),
             nameOf(Other.On)));
  complete(S, Found, C.order());
  blameCallerForStream(S, Stray, C.Run);
  adviseStream(S, Stray, Other.On);
  S.Cure = moveToStream(Stray, Other.On, spellingIn(Stray, Other), C.order());
}

/// A function that has no stream at hand cannot have left one out, and its
/// callers' streams may all be blocking.
static bool hasStreamAtHand(const Work &Stray, const Work &Other,
                            const Trace &Run) {
  const Activation *During = Stray.Op->During;
  return isNonBlocking(Other.On) || During->encloses(Other.Op->During) ||
         Run.StreamGiven.contains(During) ||
         (During->Caller == Other.Op->During && !During->Function->IsMethod);
}

/// \p Call and a kernel on a non-blocking stream, which stands for any use.
static Race raceWithUnseenUse(const Work &Call) {
  const Region &OnDevice = Call.Regions[Call.isDownload()];
  Race Written;
  Written.First = partyOf(Call, OnDevice);
  Written.Second = {Race::Kernel, !OnDevice.Writes, /*IsAsync=*/true,
                    api::Space::Device, Race::NonBlocking};
  if (Call.isDownload())
    std::swap(Written.First, Written.Second);
  return Written;
}

static void reportDropped(Context &C, const DroppedStream &Found) {
  const Work &Call = *Found.Call;
  Suspicion &S = C.report(
      *Call.Op, raceWithUnseenUse(Call),
      phrase("{0} runs on the default stream, {1} the work on {2}",
             nameOf(Call),
             Found.Meant.IsTakenToBlock ? "apart from"
                                        : "and nothing orders it with",
             Found.Unused ? quoted(Found.Unused->Name) : nameOf(Found.Meant)));
  S.Because.push_back(
      Found.Unused
          ? Remark{Found.Unused->At,
                   "the function is not seen to use this stream"}
          : Remark{Found.Beside->Op->At,
                   nameOf(*Found.Beside) + " is queued on that stream here"});
  adviseStream(S, Call, Found.Meant);
  if (Found.Beside)
    S.Cure = moveToStream(Call, Found.Meant, spellingIn(Call, *Found.Beside),
                          C.order());
}

static void reportUnguarded(Context &C, const Work &Call) {
  const bool Reads = Call.isDownload();
  Suspicion &S = C.report(
      *Call.Op, raceWithUnseenUse(Call),
      phrase("{0} {1} the program's kernels, which all run on non-blocking "
             "streams",
             nameOf(Call),
             Reads ? "does not wait for"
                   : "may not have finished when this function returns, and "
                     "does not hold up"));
  S.worksOnly("if each caller waits");
  S.Because = {{C.Run.NonBlockingWorld, "such a stream is made here"},
               {Call.Op->At, Reads ? "wait for the device before this"
                                   : "wait for the default stream after this"}};
  correctedRace(S).Between = Race::HostWait;
}

/// Each call is a mistake of its own, and gets the best evidence that it has.
static void checkDefaultStream(Context &C) {
  llvm::DenseSet<unsigned> Reported;
  auto IsNew = [&](const Work &Call) {
    return Reported.insert(Call.Op->When).second;
  };
  for (bool Lucky : {false, true})
    for (const Conflict &Found : C.order().conflicts()) {
      const Work *Stray = strayOf(Found);
      if (!Stray || isAboutLifetime(Found) || luckOf(Found).empty() == Lucky ||
          (Lucky && !C.option("Strict", *Stray->Op)))
        continue;
      const Work &Other = Stray == Found.First ? *Found.Second : *Found.First;
      if (hasStreamAtHand(*Stray, Other, C.Run) && IsNew(*Stray))
        reportStray(C, Found, *Stray);
    }
  for (const DroppedStream &Found : droppedStreams(C.Run, C.order()))
    if (IsNew(*Found.Call))
      reportDropped(C, Found);
  if (llvm::any_of(C.transfers(),
                   [&](const Transfer &T) { return C.isStrict(T); }))
    for (const DroppedStream &Found : reliancesOnBlocking(C.Run, C.order()))
      if (C.option("Strict", *Found.Call->Op) && IsNew(*Found.Call))
        reportDropped(C, Found);
  for (const Work *Call : unguardedCopies(C.Run, C.order()))
    if (IsNew(*Call))
      reportUnguarded(C, *Call);
}

static void reportEarlyRead(Context &C, const Conflict &Found) {
  const auto *Returned = llvm::dyn_cast<ScopeEnd>(Found.Second->Op);
  const std::string Memory = nameOf(*Found.OfFirst->Memory);
  const Event &At = Returned ? *Found.First->Op : *Found.Second->Op;
  Suspicion &S =
      C.report(At, raceOf(Found),
               phrase("{0} is {1} before anything waits for the copy into it",
                      Memory, Returned ? "handed on" : "read"));
  S.Because.push_back({At.At, "wait for " + nameOf(Found.First->On) +
                                  (Returned ? " after this" : " before this")});
  complete(S, Found, C.order());
  correctedRace(S).Between = Race::HostWait;
}

static void reportTwoStreams(Context &C, const Conflict &Found) {
  const Work &First = *Found.First, &Second = *Found.Second;
  Suspicion &S = C.report(
      *Second.Op, raceOf(Found),
      phrase("{0} uses {1} on {2}, and nothing orders it with {3} on {4}",
             nameOf(Second), nameOf(*Found.OfFirst->Memory), nameOf(Second.On),
             nameOf(First), nameOf(First.On)));
  S.Because.push_back(
      {Second.Op->At, "before this, make " + nameOf(Second.On) +
                          " wait for an event that is recorded after that"});
  complete(S, Found, C.order());
  correctedRace(S).Between = Race::Mark;
}

static void checkAll(Context &C) {
  checkDefaultStream(C);
  for (const Conflict &Found : distinctConflicts(C, [](const Conflict &Each) {
         return !isAboutLifetime(Each) && !strayOf(Each);
       }))
    (Found.Second->isOnHost() ? reportEarlyRead : reportTwoStreams)(C, Found);
}

template <> Rule declare<Checks::MissingSync>() {
  return Rule("cuda-missing-sync",
              "a copy or set that races with another use of its memory",
              checkAll)
      .hasStrict()
      .judgesOrder();
}

} // namespace cudatidy::rules
