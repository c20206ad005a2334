#include "evidence/DroppedStreams.h"
#include "ir/Handles.h"

namespace cudatidy::evidence {

bool launchesOnDefault(const Activation &During, const Order &Whole) {
  return llvm::any_of(Whole.all(), [&](const Work &Each) {
    return Each.Does == Race::Kernel && isDefault(Each.On) &&
           During.encloses(Each.Op->During);
  });
}

/// A name in text that was left out, or could not be read, is no use.
static bool uses(const ir::Node &N, unsigned Local) {
  if (N.Kind == ir::Op::Local)
    return N.Value == Local;
  return llvm::any_of(N.Kids, [&](const ir::Node &Kid) {
    return (N.Kind != ir::Op::Forget || Kid.Kind != ir::Op::Local) &&
           uses(Kid, Local);
  });
}

static const ir::Variable *unusedStreamOf(const ir::Function &F) {
  const unsigned Number = ir::streamParameter(F);
  // One with no name is ignored on purpose.
  const bool IsUnused =
      Number && !F.Locals[Number].Name.empty() && !uses(F.Body, Number);
  return IsUnused ? &F.Locals[Number] : nullptr;
}

static bool waitsItself(const Activation &During, const Trace &Run) {
  return llvm::any_of(Run.all<Wait>(), [&](const Wait &Each) {
    return During.encloses(Each.During);
  });
}

/// Whether the program sees to it that \p Call is done, before it leaves.
static bool isAwaited(const Work &Call, const Order &Whole) {
  return llvm::any_of(Whole.waitsFor(Call), [&](const Event *Waits) {
    return !llvm::isa<UnseenCall>(Waits) &&
           !Whole.statements().isConditional(*Waits, *Call.Op);
  });
}

static const Work *workOnStreamBeside(const Work &Call, const Order &Whole) {
  const Work *Found = nullptr;
  for (const Work &Each : Whole.all()) {
    if (Each.On.Kind != Stream::Own || Each.Op->During != Call.Op->During ||
        !Each.Op->At)
      continue;
    // No caller has work on a stream that the function makes for itself.
    const Provenance &Source = Each.On.Handle->Source;
    if (Source.Kind == Provenance::Made &&
        Source.Since > Call.Op->During->Began)
      return nullptr;
    // With several streams, or a choice of one, none is the function's own.
    if (!mayNotBlock(Each.On) || isNullAt(Each.On, *Call.Op) ||
        (Found && !mayBeSame(Found->On, Each.On)))
      return nullptr;
    if (!Found && Whole.statements().runTogether(*Call.Op, *Each.Op) &&
        (Each.Op->follows(*Call.Op) || Call.Op->follows(*Each.Op)))
      Found = &Each;
  }
  return Found;
}

static bool hasWaitBetween(const Event &A, const Event &B, const Trace &Run) {
  const auto [First, Last] = std::minmax(A.When, B.When);
  return llvm::any_of(Run.all(), [First = First, Last = Last](const Event &Op) {
    const auto *Unseen = llvm::dyn_cast<UnseenCall>(&Op);
    return (llvm::isa<Wait>(Op) || (Unseen && Unseen->MayWaitFor)) &&
           First <= Op.When && Op.When < Last;
  });
}

std::vector<DroppedStream> reliancesOnBlocking(const Trace &Run,
                                               const Order &Whole) {
  std::vector<DroppedStream> Found;
  for (const Work &Call : Whole.all()) {
    const Stream Given = Run.StreamGiven.lookup(Call.Op->During);
    if (!Call.isCopyOrSet() || !Call.IsQueued || Call.IsCaptured ||
        Call.On.Kind != Stream::Default || !Given.IsTakenToBlock)
      continue;
    for (const Work &Later : Whole.all())
      if (Later.Op->During == Call.Op->During &&
          Later.On.Handle == Given.Handle && shareMemory(Call, Later) &&
          Later.Op->follows(*Call.Op) && !isNullAt(Later.On, *Call.Op) &&
          !hasWaitBetween(*Call.Op, *Later.Op, Run)) {
        Found.push_back({&Call, Later.On, &Later, nullptr});
        break;
      }
  }
  return Found;
}

std::vector<const Work *> unguardedCopies(const Trace &Run,
                                          const Order &Whole) {
  std::vector<const Work *> Found;
  if (!Run.NonBlockingWorld)
    return Found;
  auto FollowsWait = [&](const Work &Call) {
    return llvm::any_of(Run.all(), [&](const Event &Earlier) {
      const auto *Unseen = llvm::dyn_cast<UnseenCall>(&Earlier);
      return (llvm::isa<Wait>(Earlier) || (Unseen && Unseen->MayWaitFor)) &&
             Call.Op->follows(Earlier);
    });
  };
  for (const Work &Call : Whole.all()) {
    if (!Call.isCopyOrSet() || Call.IsAsyncCall || Call.IsCaptured ||
        !isDefault(Call.On) || Call.Op->During->Caller ||
        Call.transfer()->Kind.is(0))
      continue;
    const Buffer *OnDevice = Call.Regions[Call.isDownload()].Memory;
    if (OnDevice && OnDevice->Source.Kind != Provenance::Made &&
        (Call.isDownload() ? !FollowsWait(Call)
                           : Call.IsQueued && Whole.waitsFor(Call).empty()))
      Found.push_back(&Call);
  }
  return Found;
}

std::vector<DroppedStream> droppedStreams(const Trace &Run,
                                          const Order &Whole) {
  std::vector<DroppedStream> Found;
  llvm::DenseSet<const Activation *> WithStreams;
  for (const Work &Each : Whole.all())
    if (mayNotBlock(Each.On))
      WithStreams.insert(Each.Op->During);
  for (const Work &Call : Whole.all()) {
    const bool LeavesWorkBehind = Call.isCopyOrSet() && Call.IsQueued &&
                                  !Call.WaitsForStream && !Call.IsCaptured;
    if (!LeavesWorkBehind || Call.On.Kind != Stream::Default || Call.On.At ||
        Whole.isForDebugging(*Call.Op))
      continue;
    const Activation &During = *Call.Op->During;
    const Stream Given = Run.StreamGiven.lookup(&During);
    const ir::Variable *Unused =
        mayNotBlock(Given) ? unusedStreamOf(*During.Function) : nullptr;
    if (Unused && !waitsItself(During, Run)) {
      Found.push_back({&Call, Given, nullptr, Unused});
      continue;
    }
    // All the uses of memory that is made in sight are in sight.
    const Buffer *Target = Call.Regions[0].Memory;
    if (!WithStreams.contains(&During) ||
        (Target && Target->Source.Kind == Provenance::Made))
      continue;
    const Work *Beside = workOnStreamBeside(Call, Whole);
    if (Beside && !launchesOnDefault(During, Whole) && !isAwaited(Call, Whole))
      Found.push_back({&Call, Beside->On, Beside, nullptr});
  }
  return Found;
}

} // namespace cudatidy::evidence
