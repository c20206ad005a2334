#include "evidence/Work.h"
#include "evidence/Queries.h"
#include "llvm/ADT/TypeSwitch.h"

namespace cudatidy::evidence {

using api::Action;
using api::Space;

static bool isOnHost(Space Where) {
  return Where == Space::Host || Where == Space::Pinned;
}

bool Work::isDownload() const {
  return Does <= Race::Batch && evidence::isOnHost(To);
}

bool Work::mayDownloadToPageable() const {
  return Does <= Race::Batch && (To == Space::Host || To == Space::Unknown);
}

static Region regionAt(const Pointer &P, bool Writes, const Event &By) {
  Region R;
  R.Memory = P.Into.get();
  R.Begin = valueOf(P.Offset.Shape);
  R.Writes = Writes;
  R.Space = P.Space;
  R.By = &By;
  return R;
}

static Region regionOf(Region R, const Polynomial &Bytes) {
  R.Bytes = valueOf(Bytes);
  R.IsWhole =
      R.Memory && R.Begin.isZero() && sameValue(R.Bytes, R.Memory->Bytes.Shape);
  return R;
}

static Region allOf(Region R) {
  R.IsWhole = true;
  return R;
}

/// Host stands for any host memory that is not known to be pinned.
static Space spaceOf(const Endpoint &Side, const Transfer &T, bool IsSource) {
  if (Side.isArray())
    return Space::Device;
  if (Side.Linear.Space != Space::Unknown)
    return Side.Linear.Space;
  llvm::StringRef Name = T.Call->CudaName;
  return Name.contains(IsSource ? "FromSymbol" : "ToSymbol") ? Space::Device
                                                             : Side.Claimed;
}

static Region regionOf(const Transfer &T, const Endpoint &Side, Space Where) {
  Region R = regionAt(Side.memory(), &Side == &T.Dst, T);
  R.IsHostSide = isOnHost(Where);
  R.Begin = valueOf(R.Begin + T.xInBytes(Side));
  if (!Side.Y.is(0) || !Side.Z.is(0))
    R.Begin = Polynomial::invalid();
  // Of several rows only the first is sure to lie where it seems to.
  Region All = regionOf(R, T.widthInBytes() * T.Height.Shape * T.Depth.Shape);
  return All.IsWhole ? All : regionOf(R, T.widthInBytes());
}

/// What the documentation says of each direction, for a call with no `Async`.
static void settleBlockingCall(Work &W) {
  const bool ToDevice =
      W.To == Space::Device || (W.Does == Race::Set && W.To == Space::Unknown);
  const bool StaysOnDevice =
      ToDevice && (W.Does == Race::Set || W.From == Space::Device);
  W.WaitsForStream = !StaysOnDevice;
  W.IsQueued = StaysOnDevice || (ToDevice && W.From == Space::Host);
}

static std::optional<Work> workOf(const Transfer &T) {
  if (!T.Call || T.has(api::GraphNode))
    return std::nullopt;
  Work W;
  W.On = T.On;
  W.IsAsyncCall = T.has(api::OnStream) && !T.has(api::Finishes);
  if (T.isAllocation() && W.IsAsyncCall) {
    W.Does = Race::Allocate;
    W.IsQueued = true;
    W.Regions = {allOf(regionAt(T.Dst.memory(), /*Writes=*/true, T))};
    return W;
  }
  if (T.Does != Action::Copy && T.Does != Action::Set)
    return std::nullopt;
  W.Does = T.Does == Action::Set ? Race::Set
           : T.has(api::Batch)   ? Race::Batch
                                 : Race::Copy;
  // Fortran's streams are not read, and a wrapper's record names none.
  const bool HidesItsStream =
      isFortran(T.In) || (T.Name != T.Call->Name && !W.IsAsyncCall);
  if (HidesItsStream || T.has(api::OrdersAllStreams)) {
    W.On = {Stream::Unknown, nullptr};
    W.WaitsForAll = true;
    return W;
  }
  W.To = spaceOf(T.Dst, T, /*IsSource=*/false);
  W.Regions.push_back(regionOf(T, T.Dst, W.To));
  if (T.Does == Action::Copy) {
    W.From = spaceOf(T.Src, T, /*IsSource=*/true);
    W.Regions.push_back(regionOf(T, T.Src, W.From));
  }
  if (T.has(api::Finishes) || (isOnHost(W.From) && isOnHost(W.To)))
    W.WaitsForStream = true;
  else if (W.IsAsyncCall)
    W.IsQueued = true;
  else
    settleBlockingCall(W);
  return W;
}

static Work kernelWork(const Event &Op, const Stream &On,
                       llvm::ArrayRef<Use> Uses) {
  Work W;
  W.Does = Race::Kernel;
  W.On = On;
  W.IsQueued = W.IsAsyncCall = true;
  for (const Use &Each : Uses) {
    Region R = regionAt(Each.Where, Each.Writes, Op);
    R.IsOnlyArgument = !Each.IsSeen;
    W.Regions.insert(R.Writes ? W.Regions.begin() : W.Regions.end(), R);
  }
  return W;
}

static Work hostWork(Region Used) {
  Work W;
  W.Regions.push_back(std::move(Used));
  return W;
}

static std::optional<Work> workOf(const Release &R) {
  Work W = hostWork(allOf(regionAt(R.Memory, /*Writes=*/true, R)));
  if (R.Call->Traits & api::OnStream) {
    W.Does = Race::Free;
    W.On = R.On;
    W.IsAsyncCall = true;
  } else {
    W.WaitsForAll = R.Call->Owner != api::Vendor::Other;
  }
  return W;
}

static std::optional<Work> workOf(const UnseenCall &Call) {
  if (Call.Streams.size() == 1) {
    Work W = kernelWork(Call, Call.Streams[0], Call.Uses);
    W.IsQueued = !Call.MayWaitFor;
    return W;
  }
  if (Call.UsesDefault)
    return kernelWork(Call, Stream(), {});
  return std::nullopt;
}

std::optional<Work> workOf(const Event &Op) {
  using Maybe = std::optional<Work>;
  Maybe Found =
      llvm::TypeSwitch<const Event *, Maybe>(&Op)
          .Case<Transfer, Release, UnseenCall>(
              [](const auto *Each) { return workOf(*Each); })
          .Case([](const Launch *L) { return kernelWork(*L, L->On, L->Uses); })
          .Case([](const Wait *W) {
            return W->Does == Action::LaunchGraph
                       ? Maybe(kernelWork(*W, *W->On, {}))
                       : std::nullopt;
          })
          .Case([](const HostUse *U) {
            return hostWork(
                regionOf(regionAt(U->Where, U->Writes, *U), U->Bytes.Shape));
          })
          .Case([](const ScopeEnd *End) {
            Pointer All;
            All.Into = End->Memory;
            return hostWork(allOf(regionAt(All, !End->IsHandedOn, *End)));
          })
          .Default([](const Event *) { return std::nullopt; });
  if (Found)
    Found->Op = &Op;
  return Found;
}

bool isKnownToBePartial(const Region &R) {
  return !R.IsWhole && R.Bytes.isValid() &&
         (R.Memory->Bytes.isKnown() || !R.Begin.isZero());
}

bool staysPut(const Region &R, const BackEdge &Loop) {
  return R.Memory->Source.Since < Loop.Of->Began &&
         (R.IsWhole || (!dependsOn(R.Begin, Loop.Of->Pass) &&
                        atFirstIndex(R.Begin).asInteger()));
}

/// Whether the byte at \p Distance from the start of \p R lies in it.
static bool contains(const Region &R, const Polynomial &Distance) {
  const bool IsAhead = llvm::all_of(Distance.terms(), [](const Term &T) {
    return T.Numerator > 0 || T.Factors.empty();
  });
  return IsAhead && Distance.asInteger().value_or(0) >= 0 &&
         provablyExceeds(R.Bytes, Distance);
}

bool overlap(const Region &A, const Region &B) {
  return overlapIfSame(A, B) && !A.Memory->IsOneOfSeveral;
}

bool shareMemory(const Work &A, const Work &B) {
  return llvm::any_of(A.Regions, [&](const Region &OfA) {
    return llvm::any_of(B.Regions, [&](const Region &OfB) {
      return (OfA.Writes || OfB.Writes) && overlap(OfA, OfB);
    });
  });
}

bool overlapIfSame(const Region &A, const Region &B) {
  if (!A.Memory || A.Memory != B.Memory || A.Bytes.isZero() || B.Bytes.isZero())
    return false;
  if (A.IsWhole || B.IsWhole)
    return true;
  const Polynomial Distance = atFirstIndex(B.Begin - A.Begin);
  return Distance.isValid() && (Distance.isZero() || contains(A, Distance) ||
                                contains(B, 0 - Distance));
}

} // namespace cudatidy::evidence
