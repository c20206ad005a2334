// A copy or a set that cannot become part of the graph that is being captured.
#include "diagnose/Races.h"
#include "evidence/Remarks.h"

namespace cudatidy::rules {

/// Whether the program may keep \p Call out of the capture.
static bool mayBeAvoided(const Work &Call, const Capture &Open,
                         const Statements &Paths) {
  return !Paths.runTogether(*Open.Begin, *Call.Op) ||
         isNullAt(*Open.Begin->On, *Call.Op) ||
         llvm::any_of(Open.Questions, [&](const Event *Asked) {
           const auto *Tie = llvm::dyn_cast<Wait>(Asked);
           const bool ChangesMode = Tie && !Tie->On;
           return Call.Op->follows(*Asked) &&
                  (ChangesMode || Paths.isConditional(*Call.Op, *Asked));
         });
}

/// Memory that is made during a capture is set up once, on purpose.
static bool setsUpNewMemory(const Work &Call, const Capture &Open) {
  const Buffer *Target = Call.Regions[0].Memory;
  return Target && Target->Allocator && Target->Space == api::Space::Device &&
         !(Target->Allocator->Traits & api::OnStream) &&
         Target->Birth > Open.Begin->When;
}

/// The program waits for \p Call's own stream before it launches the graph, so
/// it knows that the call runs outside.
static bool isAwaitedApart(const Work &Call, const Trace &Run) {
  const Buffer *Mark = nullptr;
  for (const Wait &Tie : Run.all<Wait>()) {
    if (!Tie.follows(*Call.Op))
      continue;
    if (Tie.Does == api::Action::LaunchGraph)
      return false;
    const bool NamesIt =
        Tie.On ? Tie.On->Handle && Tie.On->Handle == Call.On.Handle
               : Mark && Tie.Mark.get() == Mark;
    if (NamesIt && Tie.Does == api::Action::HostWait)
      return true;
    if (NamesIt && Tie.Does == api::Action::Mark)
      Mark = Tie.Mark.get();
  }
  return false;
}

/// What becomes of \p Call, or nothing if that may be meant.
static std::optional<Phrase> fateBeside(const Work &Call, const Capture &Open,
                                        const Trace &Run) {
  const Stream &Capturing = *Open.Begin->On;
  if (Call.transfer()->has(api::Finishes) && mayBeSame(Call.On, Capturing))
    return "waits for the stream, so it fails";
  if (isDefault(Call.On) && !mayNotBlock(Capturing))
    return "uses the default stream, so it fails and the capture is lost";
  if (setsUpNewMemory(Call, Open))
    return std::nullopt;
  if (!isDefault(Call.On)) {
    if (isAwaitedApart(Call, Run) ||
        llvm::none_of(Open.Captured, [&](const Work *Node) {
          return shareMemory(Call, *Node);
        }))
      return std::nullopt;
    return phrase("uses {0}, which has not joined it, so it runs once and is "
                  "missing from the graph",
                  nameOf(Call.On));
  }
  return isNonBlocking(Capturing)
             ? "uses the default stream, so it runs once and is missing from "
               "the graph"
             : "uses the default stream, so it fails, or runs once and is "
               "missing from the graph";
}

static void report(Context &C, const Work &Call, const Capture &Open,
                   const Phrase &Fate) {
  const Stream &Capturing = *Open.Begin->On;
  Race Written;
  Written.Setting = Race::InCapture;
  Written.First.On =
      mayNotBlock(Capturing) ? Race::NonBlocking : Race::Blocking;
  Written.Second = partyOf(Call, Call.Regions[Call.isDownload()]);
  Suspicion &S =
      C.report(*Call.Op, Written,
               phrase("during a capture, {0} {1}", nameOf(Call), Fate));
  S.Because = {{Open.Begin->At, nameOf(Capturing) + " begins to capture here"}};
  const Activation *Run = Call.Op->During;
  if (!blameCallerForStream(S, Call, C.Run) &&
      !Run->encloses(Open.Begin->During)) {
    while (!Run->Caller->encloses(Open.Begin->During))
      Run = Run->Caller;
    S.Because.push_back({Run->At, "this call leads to it"});
  }
  S.Because.push_back(
      {S.At ? S.At : Call.Op->At,
       Call.Does == Race::Batch
           ? "queue each copy by itself while the stream captures"
           : "queue this on the capturing stream, or move it out "
             "of the capture"});
  correctedRace(S).Between = Race::SameStream;
}

static void checkAll(Context &C) {
  const Statements &Paths = C.order().statements();
  for (const Capture &Open : C.order().captures()) {
    for (const Work *Call : Open.Beside)
      if (std::optional<Phrase> Fate = fateBeside(*Call, Open, C.Run);
          Fate && !mayBeAvoided(*Call, Open, Paths))
        report(C, *Call, Open, *Fate);
    for (const Work *Call : Open.Captured)
      if (Call->Does == Race::Batch && Call->transfer()->isNvidia() &&
          Call->On.Handle == Open.Begin->On->Handle &&
          !mayBeAvoided(*Call, Open, Paths))
        report(C, *Call, Open, "fails, and the graph is made without it");
  }
}

template <> Rule declare<Checks::CaptureUnsafeCopy>() {
  return Rule("cuda-capture-unsafe-copy",
              "a copy or set that a graph capture cannot record", checkAll)
      .judgesOrder()
      .supersedes(Checks::MissingSync);
}

} // namespace cudatidy::rules
