// cuda-wrong-direction
#include "diagnose/Rule.h"
#include "evidence/Placement.h"

namespace cudatidy::rules {

using api::Space;

static Space spaceOf(const Endpoint &Side) {
  if (Side.isArray())
    return Space::Device;
  return Side.isLinear() ? Side.Linear.Space : Space::Unknown;
}

/// Pinned memory has a device address too, and managed memory is on both.
static bool contradicts(Space Claimed, Space Is) {
  return (Claimed == Space::Host && Is == Space::Device) ||
         (Claimed == Space::Device && Is == Space::Host);
}

/// Pinned memory that no kernel is given is not meant as the device's.
static bool isPinnedButClaimed(const Context &C, const Endpoint &Side) {
  return Side.Claimed == Space::Device && spaceOf(Side) == Space::Pinned &&
         llvm::none_of(C.Run.all<Launch>(), [&](const Launch &L) {
           return llvm::any_of(L.Memory, [&](const Pointer &P) {
             return P.Into.get() == Side.buffer();
           });
         });
}

/// Whether nothing but a loop's bound has been tested since \p B was made, so
/// that the branch which made it leads to \p T.
static bool isReachedFrom(const Context &C, const Buffer &B,
                          const Transfer &T) {
  if (isInBranch(T))
    return false;
  for (const Transfer &Made : C.Run.all<Transfer>()) {
    if (!Made.isAllocation() || Made.Dst.buffer() != &B || !Made.Guards)
      continue;
    const Guard *G = T.Guards.get();
    while (G && G != Made.Guards.get() && varies(G->Left.Shape))
      G = G->Older.get();
    return G == Made.Guards.get() && !(T.Kind.Path && T.Kind.Path->From);
  }
  return false;
}

static Space rightClaim(const Endpoint &Side) {
  Space Is = spaceOf(Side);
  return Is == Space::Pinned                        ? Space::Host
         : Is == Space::Host || Is == Space::Device ? Is
                                                    : Side.Claimed;
}

static void checkCopy(Context &C, const Transfer &T) {
  // One plain struct often describes both a device's data and the host's copy.
  if (const Buffer *A = T.Dst.buffer(), *B = T.Src.buffer();
      A && B && A->IsPresumed && B->IsPresumed && A->At.key() == B->At.key())
    return;
  auto Sides = sidesOf(T);
  const Side *Wrong = llvm::find_if(Sides, [&](const Side &Each) {
    return contradicts(Each.Is.Claimed, spaceOf(Each.Is)) ||
           isPinnedButClaimed(C, Each.Is);
  });
  bool LeftZero = T.Kind.is(0) && hasStep(T.Kind.Path, Step::Cleared) &&
                  !hasStep(T.Kind.Path, Step::Stored);
  if (Wrong == Sides.end() || (LeftZero && !C.isStrict(T)) ||
      (Wrong->Is.buffer() && isPlacedByTag(*Wrong->Is.buffer(), T, C.Run)))
    return;

  Space To = rightClaim(T.Dst);
  Space From = rightClaim(T.Src);
  bool Reversed = To != T.Dst.Claimed && From != T.Src.Claimed && To != From;
  bool Pageable =
      spaceOf(T.Dst) == Space::Host || spaceOf(T.Src) == Space::Host;
  bool NamesArray = T.Dimensions < 3 && (T.Dst.isArray() || T.Src.isArray());
  bool Refused = NamesArray && llvm::any_of(Sides, [](const Side &Each) {
                   return Each.Is.isArray() && Each.Is.Claimed == Space::Host;
                 });
  bool Tolerated = T.Call->Owner == api::Vendor::Cuda && !Refused &&
                   (T.Kind.is(0) || !Pageable);
  bool OnDevice = spaceOf(Wrong->Is) == Space::Device;
  Suspicion &S = C.report(
      T, "kind", T.Kind.Path,
      phrase("{0} that the {1}is on the {2}, but it is {3} memory{4}{5}",
             LeftZero           ? "a kind left 0 says"
             : T.Kind.isKnown() ? "the kind says"
                                : quoted(T.Name) + " expects",
             Wrong->Prefix, OnDevice ? "host" : "device",
             OnDevice                              ? "device"
             : spaceOf(Wrong->Is) == Space::Pinned ? "pinned host"
                                                   : "host",
             Reversed && !NamesArray
                 ? "; the direction or the order of the arguments is reversed"
                 : "",
             Tolerated ? "; a driver may tolerate that, but it is undefined"
                       : ""));
  for (const Side &Each : Sides)
    if (const Buffer *B = Each.Is.buffer();
        B && spaceOf(Each.Is) != Space::Unknown)
      S.Because.push_back(
          {B->At,
           llvm::formatv("the {0}{1}is {2} memory", Each.Prefix,
                         B->Name.empty() ? "" : nameOf(*B) + " ",
                         rightClaim(Each.Is) == Space::Device ? "device"
                         : spaceOf(Each.Is) == Space::Managed ? "managed"
                                                              : "host")});
  // No size or pitch follows from a flat copy's direction.
  if (T.Dimensions == 1)
    S.About = Direction;
  S.Clash = {T.Kind.Path, Wrong->Is.memory().Offset.Path};
  S.MayBeOwnMistake = Reversed && !hasStep(T.Kind.Path, Step::Passed);
  S.StandsAlone =
      Wrong->Is.buffer() && isReachedFrom(C, *Wrong->Is.buffer(), T);
  if (Tolerated)
    S.Proof.Expected = Evidence::Tolerated;
  Transfer &Right = corrected(S);
  Right.Dst.Claimed = To;
  Right.Src.Claimed = From;
  if (!T.Kind.isKnown()) {
    if (T.Dimensions == 1 && !NamesArray)
      Right.Call = api::findFunction("cuMemcpy", 3);
    return;
  }
  Right.Kind = Size((To == Space::Device) + 2 * (From == Space::Device));

  // A reversed copy may have the wrong kind or the wrong order: two cures.
  const Step *Written = T.Kind.Path.get();
  while (Written && !Written->At.Editable)
    Written = Written->From.get();
  llvm::StringRef Old = Written ? Written->At.text() : "";
  llvm::StringRef Vendor = Old.take_front(Old.find("Memcpy"));
  bool BothKnown = llvm::all_of(Sides, [](const Side &Each) {
    return spaceOf(Each.Is) != Space::Unknown &&
           spaceOf(Each.Is) != Space::Managed;
  });
  // Between two host pointers, it is a pointer that is wrong.
  if ((Reversed && !NamesArray) || !BothKnown ||
      (To == Space::Host && From == Space::Host) ||
      (Vendor != "cuda" && Vendor != "hip") || Written->From ||
      !Old.contains("To"))
    return;
  auto Word = [](Space Where) {
    return Where == Space::Device ? "Device" : "Host";
  };
  S.Cure = {Remedy::Rewrite,
            "",
            nullptr,
            {{Written->At, llvm::formatv("{0}Memcpy{1}To{2}", Vendor,
                                         Word(From), Word(To))}}};
}

/// With no allocation in sight: a copy back that names the same direction.
static void checkRoundTrip(Context &C, const Transfer &T) {
  const Buffer *To = T.Dst.buffer();
  const Buffer *From = T.Src.buffer();
  if (!To || !From || To == From || T.Dst.Claimed == T.Src.Claimed ||
      T.Kind.integer().value_or(0) == 0 || spaceOf(T.Dst) != Space::Unknown ||
      spaceOf(T.Src) != Space::Unknown)
    return;
  for (auto [Other, Its] :
       llvm::ArrayRef(C.usage(To).Sides).take_front(limits::UsesSearched)) {
    if (Its != &Other->Src || Other->Dst.buffer() != From ||
        !sameValue(Other->Kind.Shape, T.Kind.Shape) || !isOnPathTo(*Other, T))
      continue;
    Suspicion &S =
        C.report(T, "kind", T.Kind.Path,
                 phrase("this copies from {0} back to {1}, but has the "
                        "kind of the copy that went there",
                        nameOf(*From), nameOf(*To)));
    S.Because.push_back({Other->At, "the copy there is made here"});
    S.Proof.Earlier = {*Other};
    if (T.Dimensions == 1)
      S.About = Direction;
    Transfer &Right = corrected(S);
    Right.Kind = Size(3 - *T.Kind.integer());
    std::swap(Right.Dst.Claimed, Right.Src.Claimed);
    return;
  }
}

static void checkAll(Context &C) {
  for (const Transfer &T : C.transfers()) {
    if (T.OnDevice || T.Width.is(0))
      continue;
    if (T.Does == api::Action::Copy) {
      checkCopy(C, T);
      checkRoundTrip(C, T);
    } else if (T.Does == api::Action::Bind &&
               contradicts(T.Call->DstSpace, spaceOf(T.Dst))) {
      bool OnDevice = spaceOf(T.Dst) == Space::Device;
      Suspicion &S = C.report(
          T, "pointer", T.Dst.Linear.Offset.Path,
          phrase("{it} is {0} memory, but {1} is declared to take {2} memory",
                 OnDevice ? "device" : "pageable host", quoted(T.Name),
                 OnDevice ? "host" : "device"));
      S.Because.push_back(allocationOf(*T.Dst.buffer()));
      corrected(S).Dst.Linear.Space = T.Call->DstSpace;
    } else if (T.Does == api::Action::Set && spaceOf(T.Dst) == Space::Host &&
               !isPlacedByTag(*T.Dst.buffer(), T, C.Run)) {
      Suspicion &S = C.report(
          T, "pointer", T.Dst.Linear.Offset.Path,
          phrase("{it} is pageable host memory, but {0} sets device memory",
                 quoted(T.Name)));
      S.Because.push_back(allocationOf(*T.Dst.buffer()));
      S.Clash = {S.Culprit};
      if (T.Dimensions == 1)
        S.About = Direction;
      auto Device = std::make_shared<Buffer>(*T.Dst.buffer());
      Device->Kind = Buffer::Linear;
      Device->Space = Space::Device;
      corrected(S).Dst.Linear.Into = std::move(Device);
      corrected(S).Dst.Linear.Space = Space::Device;
    }
  }
}

template <> Rule declare<Checks::WrongDirection>() {
  return Rule("cuda-wrong-direction",
              "a direction that contradicts where the memory is", checkAll)
      .hasStrict()
      .neutralPaths([](const Transfer &T) {
        return spaceOf(T.Dst) == Space::Unknown &&
               spaceOf(T.Src) == Space::Unknown;
      })
      .supersedes(Checks::NarrowCopy);
}

} // namespace cudatidy::rules
