// Claims about which bytes a call moves. What the correction changes tells the
// sort of fault, and so what a run must show.
#include "confirm/observed/Claim.h"
#include "confirm/observed/Geometry.h"

using llvm::formatv;

namespace cudatidy::observed {

using api::Space;

namespace {

/// One real call, beside the finding's two forms of it.
struct Trial {
  const Claim &C;
  const Transfer &Written, &Corrected;
  const Instance &Call;
  const Move &M;

  struct Sides {
    llvm::StringRef Name;
    const Endpoint &Written, &Corrected;
    const Side &Real;
  };
  std::array<Sides, 2> sides() const {
    return {{{"destination", Written.Dst, Corrected.Dst, M.Dst},
             {"source", Written.Src, Corrected.Src, M.Src}}};
  }
  /// "'cudaMemcpy' FACT, and failed with ..."
  std::string told(const llvm::Twine &Fact) const {
    return formatv("'{0}' {1}{2}", Call.op().Name, Fact.str(), Call.outcome());
  }
};

using Ruling = std::optional<Verdict>;

} // namespace

static Ruling judgeZeroExtent(const Trial &T) {
  for (auto [Name, Said, Seen] :
       {std::tuple("width", &Transfer::Width, T.M.Width),
        {"height", &Transfer::Height, T.M.Height},
        {"depth", &Transfer::Depth, T.M.Depth}}) {
    if (!(T.Written.*Said).is(0) || (T.Corrected.*Said).is(0))
      continue;
    const std::string Fact =
        T.told(formatv("was given a {0} of {1}", Name, Seen));
    if (Seen)
      return T.C.denied(Fact);
    const bool IsEmpty =
        T.M.Dimensions > 1 ? !T.M.Width && !T.M.Height : !T.M.Value;
    if (IsEmpty || (!T.M.Dst.exists() && !T.Written.isAllocation()))
      return say<Inconclusive>("{0}, as an empty object would be", Fact);
    if (T.Call.step().Status)
      return Verdict{Confirmed, Fact};
    return say<Confirmed>(
        "{0}, so it did nothing{1}", Fact,
        T.Written.isAllocation() ? "" : " to " + describe(*T.M.Dst.In));
  }
  return std::nullopt;
}

static Ruling judgeUnsetFields(const Trial &T) {
  if (T.Written.Unset.size() == T.Corrected.Unset.size())
    return std::nullopt;
  if (T.Call.wasRejected())
    return Verdict{Confirmed, T.told("read the struct")};
  return say<Inconclusive>("{0}; whether a field was set, or held a harmless "
                           "value by luck, cannot be seen",
                           T.told("accepted the struct"));
}

static Ruling judgeArrayOrPointer(const Trial &T) {
  auto IsSet = [](const Pointer &P) { return P.State == Pointer::Valid; };
  for (auto [Name, Written, Corrected, Real] : T.sides()) {
    if (IsSet(Written.Array) == IsSet(Corrected.Array) &&
        IsSet(Written.Linear) == IsSet(Corrected.Linear))
      continue;
    const llvm::StringRef Flaw =
        Real.Address && Real.Handle ? "both an array and a pointer"
        : !Real.exists()            ? "neither an array nor a pointer"
        : Real.Address && Real.In->Place == Block::Array
            ? "an array's handle in place of an address"
            : "";
    const std::string Fact =
        T.told(formatv("was given {0} as its {1}",
                       Flaw.empty() ? describe(*Real.In) : Flaw.str(), Name));
    if (Flaw.empty())
      return T.C.denied(Fact);
    return Verdict{T.Call.step().Status ? Confirmed : Latent, Fact};
  }
  return std::nullopt;
}

static Ruling judgeUpdate(const Trial &T) {
  if (!T.Written.has(api::ExecUpdate) || T.Corrected.has(api::ExecUpdate))
    return std::nullopt;
  const std::string Fact = T.told("was given a copy of " + describe(T.M));
  if (T.Call.wasRejected())
    return Verdict{Confirmed, Fact};
  return T.Call.step().Status ? Verdict{Inconclusive, Fact}
                              : T.C.denied(Fact + ", and succeeded");
}

static Ruling judgePointerAsData(const Trial &T) {
  for (auto [Name, Written, Corrected, Real] : T.sides()) {
    const Buffer *Is = Written.buffer(), *Meant = Corrected.buffer();
    if (!Is || !Meant || Is == Meant || Meant->Kind != Buffer::Foreign ||
        (Written.Linear.To.Kind == Element::Data && !Is->IsTableRow))
      continue;
    const Span Used(T.M, Real);
    if (Misfit Fault = misfitOf(Used); Fault.Kind == Misfit::Overruns)
      return Verdict{Confirmed, T.told(Fault.Text)};
    const Block *Held = Real.Holds;
    if (!Held || Held->Place <= Block::Unmapped || Is->IsTableRow) {
      const std::string Fact =
          T.told(formatv("was given {0} in {1} as its {2}", describe(T.M),
                         describe(*Real.In), Name));
      const bool IsData =
          Is->IsTableRow ? Real.In->Bytes != 0 : Held || !Real.In->isPageable();
      return IsData && !T.Call.step().Status
                 ? T.C.denied(Fact + ", and that holds the data itself")
                 : Verdict{Inconclusive, Fact};
    }
    const std::string Fact =
        T.told(formatv("was given the address of a pointer to {0} as its {1} "
                       "of {2}",
                       describe(*Held), Name, describe(T.M)));
    const uint64_t Bytes = Used.End - Used.Begin;
    const bool SuitsHeld = Bytes > sizeof(void *) && Bytes <= Held->Bytes &&
                           Held->Bytes - Bytes <= Held->Slack &&
                           !Used.fillsBlock();
    return Verdict{T.Call.wasRejected() || SuitsHeld ? Confirmed : Inconclusive,
                   Fact};
  }
  return std::nullopt;
}

static Ruling judgeDirection(const Trial &T) {
  if (llvm::none_of(T.sides(), [](const Trial::Sides &S) {
        return S.Written.Claimed != S.Corrected.Claimed ||
               S.Written.Linear.Space != S.Corrected.Linear.Space;
      }))
    return std::nullopt;
  for (auto [Name, Written, Corrected, Real] : T.sides()) {
    const bool Sets = T.Call.op().Does == api::Action::Set;
    const Space Said = Sets ? Space::Device : Real.Claimed;
    const Block &In = *Real.In;
    const bool IsOnHost =
        In.isPageable() || (In.Place == Block::Pinned && !Sets);
    if (!Real.exists() ||
        (Said == Space::Device ? !IsOnHost
                               : Said != Space::Host || !In.isOnDevice()))
      continue;
    const std::string Fact = T.told(
        formatv("was told that its {0} is on the {1}, but it was {2}", Name,
                Said == Space::Host ? "host" : "device", describe(In)));
    if (T.Call.wasRejected())
      return Verdict{Confirmed, Fact};
    return T.Call.step().Status
               ? Verdict{Inconclusive, Fact}
               : say<Latent>("{0}, and this driver let that through", Fact);
  }
  const std::string Fact = T.told(formatv(
      "was given {0} as its destination, and its direction agrees with its "
      "memory",
      describe(*T.M.Dst.In)));
  return T.Call.step().Status ? Verdict{Inconclusive, Fact} : T.C.denied(Fact);
}

static Ruling judgeOverlap(const Trial &T) {
  if (!T.Written.Dst.buffer() ||
      T.Written.Dst.buffer() != T.Written.Src.buffer() ||
      T.C.Proof.Expected != Evidence::Tolerated ||
      T.Corrected.Dst.buffer() == T.Corrected.Src.buffer())
    return std::nullopt;
  const Span To(T.M, T.M.Dst), From(T.M, T.M.Src);
  const uint64_t Gap =
      std::max(To.Start, From.Start) - std::min(To.Start, From.Start);
  if (T.M.Dst.In != T.M.Src.In)
    return T.C.denied(T.told("copied between two allocations"));
  const std::string Fact = T.told(
      formatv("copied {0} between places {1} bytes apart", describe(T.M), Gap));
  if (Gap && To.overlaps(From))
    return Verdict{Confirmed, Fact};
  return say<Latent>("{0}, which do not overlap at these sizes", Fact);
}

/// The run shows the shape of the copy. A witness times it.
static Ruling judgeNarrowRows(const Trial &T) {
  constexpr uint64_t ManyRows = 4096;
  if (T.C.Proof.Expected != Evidence::Slow || T.Written.Dimensions == 1)
    return std::nullopt;
  const Span To(T.M, T.M.Dst), From(T.M, T.M.Src);
  const uint64_t Pitch = std::max(To.Pitch, From.Pitch);
  const std::string Fact =
      T.told(formatv("copied {0} that lie {1} apart", describe(T.M), Pitch));
  if (int64_t(To.Width) > integerOf(T.Written.widthInBytes()) ||
      Pitch <= To.Width)
    return T.C.denied(Fact);
  return Verdict{To.Height * To.Depth >= ManyRows ? Confirmed : Latent, Fact};
}

static Ruling judgeRowLoop(const Trial &T) {
  constexpr size_t ManyCalls = 16;
  if (T.C.Proof.Expected != Evidence::Slow)
    return std::nullopt;
  auto Stride = [&](size_t From) -> std::optional<std::array<uint64_t, 2>> {
    const Process &P = T.Call.In;
    if (From + 1 >= P.Ordered ||
        P.Steps[From + 1].Op->From != T.Call.op().From ||
        P.Steps[From + 1].Op->Moves.empty())
      return std::nullopt;
    const Move &A = P.Steps[From].Op->Moves[0],
               &B = P.Steps[From + 1].Op->Moves[0];
    if (A.Width != B.Width)
      return std::nullopt;
    return {{B.Dst.Address - A.Dst.Address, B.Src.Address - A.Src.Address}};
  };
  const auto First = Stride(T.Call.Number);
  size_t Calls = 1;
  while (First && Stride(T.Call.Number + Calls - 1) == First)
    ++Calls;
  if (!First || !(*First)[0] || !(*First)[1])
    return say<Inconclusive>("{0}, and no evenly spaced row came next",
                             T.told("copied " + describe(T.M)));
  return Verdict{Calls >= ManyCalls ? Confirmed : Latent,
                 T.told(formatv("was called {0} times running, for evenly "
                                "spaced rows of {1}",
                                Calls, describe(T.M)))};
}

static Ruling judgeCaution(const Trial &T) {
  if (T.C.Proof.Expected != Evidence::Caution || T.Written.isAllocation())
    return std::nullopt;
  if (T.Call.wasRejected())
    return Verdict{Confirmed, T.told("was given " + describe(T.M))};
  return Verdict{Inconclusive,
                 T.told("ran, and the finding is about other drivers")};
}

/// The first that knows the claim's sort decides.
static constexpr Ruling (*Judges[])(const Trial &) = {
    judgeNarrowRows,  judgeRowLoop, judgeCaution,        judgeZeroExtent,
    judgeUnsetFields, judgeUpdate,  judgeArrayOrPointer, judgePointerAsData,
    judgeDirection,   judgeOverlap};

/// A library makes calls of its own, whose numbers are not the finding's.
static Verdict judgeThroughLibrary(const Claim &C, const Transfer &Written) {
  Verdict V = C.judgeCalls(
      [](const Operation &Op) { return Op.Does <= api::Action::Set; },
      [](const Instance &Call) -> Verdict {
        for (const Move &M : Call.op().Moves)
          for (const Side *Each : {&M.Dst, &M.Src})
            if (Misfit Fault = misfitOf(Span(M, *Each));
                Fault.Kind >= Misfit::Cramped)
              return say<Confirmed>("it led to a '{0}' that {1}{2}",
                                    Call.op().Name, Fault.Text, Call.outcome());
        return {};
      });
  if (V.Kind == Confirmed)
    return V;
  return say<Inconclusive>(
      "the arguments of '{0}' cannot be seen: it is no call "
      "of CUDA's runtime or driver on the host",
      Written.Name);
}

Verdict judgeLayout(const Claim &C, const Transfer &Written,
                    const Transfer &Corrected) {
  if (!Written.Call || Written.OnDevice ||
      Written.Call->Owner == api::Vendor::Other ||
      Written.Name.starts_with("cublas"))
    return judgeThroughLibrary(C, Written);
  return C.judgeCalls(
      [&](const Operation &Op) { return isCallOf(Written, Op); },
      [&](const Instance &Call) {
        Tally Verdicts;
        for (const Move &M : Call.op().Moves) {
          Ruling Said;
          for (auto *Judge : Judges)
            if (!Said)
              Said = Judge({C, Written, Corrected, Call, M});
          Verdicts.add(Said                     ? *Said
                       : Written.isAllocation() ? judgeAllocation(C, Call)
                                                : judgeSizes(C, Call, M));
        }
        return Verdicts.Best.value_or(Verdict());
      });
}

} // namespace cudatidy::observed
