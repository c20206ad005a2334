// Claims that a size, a pitch or a position is wrong. The correction is made to
// the real numbers, and both forms are held against the real memory.
#include "confirm/observed/Claim.h"
#include "confirm/observed/Geometry.h"
#include "confirm/observed/Ptx.h"

using llvm::formatv;

namespace cudatidy::observed {

using api::Action;

constexpr std::pair<Endpoint Transfer::*, Side Move::*> BothSides[] = {
    {&Transfer::Dst, &Move::Dst}, {&Transfer::Src, &Move::Src}};
constexpr std::pair<Size Transfer::*, uint64_t Move::*> Extents[] = {
    {&Transfer::Width, &Move::Width},
    {&Transfer::Height, &Move::Height},
    {&Transfer::Depth, &Move::Depth}};
constexpr std::pair<Size Endpoint::*, uint64_t Side::*> Positions[] = {
    {&Endpoint::Pitch, &Side::Pitch},
    {&Endpoint::SliceRows, &Side::SliceRows},
    {&Endpoint::X, &Side::X},
    {&Endpoint::Y, &Side::Y},
    {&Endpoint::Z, &Side::Z}};

namespace {

/// The values that one call gives to the finding's symbols.
class Bindings {
public:
  Bindings(const Transfer &T, const Move &M) {
    for (auto [Said, Seen] : BothSides)
      addMemory(T.*Said, M.*Seen);
    for (auto [Said, Seen] : Extents)
      add(T.*Said, M.*Seen);
    add(T.Value, M.Value);
    for (auto [SaidSide, SeenSide] : BothSides)
      for (auto [Said, Seen] : Positions)
        if ((M.*SeenSide).HasPitch && (M.Height > 1 || M.Depth > 1))
          add(T.*SaidSide.*Said, M.*SeenSide.*Seen);
    for (size_t Before = SIZE_MAX; Before != Values.size();) {
      Before = Values.size();
      for (const auto &[Shape, Number] : Equations)
        solve(Shape, Number);
    }
  }

  std::optional<uint64_t> evaluate(const Polynomial &Shape) const {
    std::optional<int64_t> Number = known(Shape).asInteger();
    return Number >= 0 ? std::optional<uint64_t>(Number) : std::nullopt;
  }

  /// What \p Seen would be if \p Wrong were \p Right.
  std::optional<uint64_t> corrected(const Size &Wrong, const Size &Right,
                                    uint64_t Seen) const {
    if (!isChanged(Wrong, Right))
      return Seen;
    const Polynomial Was = valueOf(Wrong.Shape), Is = valueOf(Right.Shape);
    if (!Was.isZero() && !Is.isZero() &&
        ((Is / Was).asInteger() || (Was / Is).asInteger()))
      if (std::optional<uint64_t> Scaled = evaluate(Is / Was * int64_t(Seen)))
        return Scaled;
    return evaluate(Is);
  }

  static bool isChanged(const Size &Wrong, const Size &Right) {
    return Right.isKnown() && !sameValue(Wrong.Shape, Right.Shape);
  }

  /// The numbers are not those that the analysis took them to be.
  bool AreAtOdds = false;

private:
  void add(const Size &Said, uint64_t Seen) {
    if (Said.isKnown() && Seen <= INT64_MAX)
      Equations.emplace_back(Said.Shape, Seen);
  }

  void addMemory(const Endpoint &Said, const Side &Seen) {
    const Buffer *B = Said.buffer();
    const Block &In = *Seen.In;
    if (!B || !In.Made)
      return;
    if (B->Kind == Buffer::Pitched && In.Pitch) {
      add(B->Pitch, In.Pitch);
      add(B->Width, In.RowBytes);
      add(B->Rows, In.Rows);
      add(B->Slices, In.Slices);
    } else if (B->Kind == Buffer::Array && In.Place == Block::Array) {
      const Move &Shape = In.Made->Moves.front();
      add(B->Width, Shape.Width);
      add(B->Rows, Shape.Height);
    } else if (B->Kind == Buffer::Linear && B->Allocator) {
      add(B->Bytes, In.Bytes);
    }
    if (!Seen.Handle)
      add(Said.Linear.Offset, Seen.Address - In.Base);
  }

  Polynomial known(const Polynomial &Shape) const {
    return valueOf(Shape).substitute([&](const Symbol &S) -> Polynomial {
      if (auto Found = Values.find(&S); Found != Values.end())
        return Found->second;
      if (S.Kind == Symbol::Quotient)
        if (auto Left = evaluate(S.Left), Right = evaluate(S.Right);
            Left && Right > 0U)
          return int64_t(*Left / *Right);
      return Polynomial(&S);
    });
  }

  void solve(const Polynomial &Shape, int64_t Number) {
    const Polynomial Rest = known(Shape) - Number;
    const auto Open = Rest.symbols();
    AreAtOdds |= Open.empty() && Rest.isValid() && !Rest.isZero();
    if (Open.size() != 1)
      return;
    const Polynomial Alone(Open[0]), Stride = Rest.strideOf(Open[0]);
    if (std::optional<int64_t> Value = (Alone - Rest / Stride).asInteger())
      Values[Open[0]] = *Value;
  }

  std::vector<std::pair<Polynomial, int64_t>> Equations;
  std::map<const Symbol *, int64_t> Values;
};

} // namespace

/// \p M as the finding would have it, if its real numbers tell that.
static std::optional<Move> correct(const Transfer &Wrong, const Transfer &Right,
                                   const Bindings &Known, const Move &M) {
  Move Fixed = M;
  for (auto [Said, Seen] : Extents)
    if (auto Value = Known.corrected(Wrong.*Said, Right.*Said, M.*Seen))
      Fixed.*Seen = *Value;
    else
      return std::nullopt;
  for (auto [SaidSide, SeenSide] : BothSides) {
    const Endpoint &Was = Wrong.*SaidSide, &Is = Right.*SaidSide;
    const Side &Given = M.*SeenSide;
    const Block &In = *Given.In;
    Side &Into = Fixed.*SeenSide;
    for (auto [Said, Seen] : Positions) {
      std::optional<uint64_t> Value =
          Known.corrected(Was.*Said, Is.*Said, Given.*Seen);
      if (!Value && Seen == &Side::Pitch && M.PitchUnit)
        Value = (In.Pitch ? In.Pitch : Span(Fixed, Into).Width) / M.PitchUnit;
      if (!Value && Seen == &Side::SliceRows)
        Value = In.Slices > 1 ? In.Rows : Fixed.Height;
      if (!Value)
        return std::nullopt;
      Into.*Seen = *Value;
    }
    if (Bindings::isChanged(Was.Linear.Offset, Is.Linear.Offset)) {
      std::optional<uint64_t> Offset = Known.corrected(
          Was.Linear.Offset, Is.Linear.Offset, Given.Address - In.Base);
      if (!Offset || !In.Base)
        return std::nullopt;
      Into.Address = In.Base + *Offset;
    }
  }
  return Fixed;
}

static bool isSame(const Span &A, const Span &B) {
  auto Numbers = [](const Span &S) {
    return std::tuple(S.Start, S.Width, S.Height, S.Depth, S.HasRows * S.Pitch,
                      (S.Depth > 1) * S.SliceRows);
  };
  return Numbers(A) == Numbers(B);
}

/// A call on \p B, from another place than \p Except, with a side that \p Test
/// accepts.
static const Operation *findUser(const Stack *Except, const Block &B,
                                 llvm::function_ref<bool(const Span &)> Test) {
  for (const Operation *User : B.Users)
    for (const Move &M : User->Moves)
      for (const Side *Each : {&M.Dst, &M.Src})
        if (User->From != Except && User->Does <= Action::Bind &&
            Each->In == &B && Test(Span(M, *Each)))
          return User;
  return nullptr;
}

static llvm::StringRef verbOf(const Operation &Op) {
  return Op.Does == Action::Copy  ? "copied"
         : Op.Does == Action::Set ? "set"
                                  : "described";
}

/// What shows that the corrected span is the one that is meant, though both
/// fit.
static std::optional<std::string>
signOfIntent(const Operation &Op, const Span &Is, const Span &Meant) {
  const Operation *Twin = findUser(Op.From, Is.In, [&](const Span &Other) {
    return isSame(Other, Meant) ||
           (Meant.Width > Is.Width && Meant.HasRows &&
            Other.Start == Meant.Start && Other.Width == Meant.Width);
  });
  std::string Also =
      Twin ? formatv("{0} {1} just that", describe(*Twin), verbOf(*Twin)).str()
           : "";
  const bool FillsBlock = Meant.fillsBlock() && !Is.fillsBlock();
  // A row ends at its pitch, which shows nothing if that is the correction's.
  const bool FillsRow = Meant.fillsRow() && !Is.fillsRow() &&
                        (Is.In.Pitch || Is.Pitch == Meant.Pitch);
  if (Twin && Meant.Start != Is.Start &&
      findUser(Op.From, Is.In,
               [&](const Span &Other) { return isSame(Other, Is); }))
    return std::nullopt;
  if (!FillsBlock && !FillsRow)
    return Twin ? std::optional("and " + Also) : std::nullopt;
  return formatv("which ends just where {0} does{1}",
                 FillsBlock ? "the memory" : "its row",
                 Twin ? ", and " + Also : "");
}

/// "a pitch of 512", for the first number in which \p M differs from \p Other.
static std::string difference(const Move &M, const Move &Other) {
  if (M.Width != Other.Width || M.Height != Other.Height ||
      M.Depth != Other.Depth)
    return describe(M);
  for (auto [Said, Seen] : BothSides) {
    const Span Own(M, M.*Seen), Theirs(Other, Other.*Seen);
    if (Own.Pitch != Theirs.Pitch)
      return formatv("{0} with a pitch of {1}", describe(M), Own.Pitch);
    if (Own.SliceRows != Theirs.SliceRows)
      return formatv("{0} with {1} rows to a slice", describe(M),
                     Own.SliceRows);
    if (Own.Begin != Theirs.Begin)
      return formatv("{0} at byte {1}", describe(M), Own.Begin);
  }
  return describe(M);
}

/// For a claim whose correction is not known, or is to enlarge the memory.
static Verdict judgeAsWritten(const Claim &C, const Instance &Call,
                              const Move &M, bool IsOverrun) {
  const auto &Wrong = std::get<Transfer>(C.Proof.Written);
  const auto &Right = std::get<Transfer>(C.Proof.Corrected);
  const llvm::StringRef Name = Call.op().Name;
  Tally Verdicts;
  for (auto [Said, Seen] : BothSides) {
    const Buffer *Small = (Wrong.*Said).buffer();
    if (!(M.*Seen).exists() || (IsOverrun && Small == (Right.*Said).buffer()))
      continue;
    const Span Is(M, M.*Seen);
    const Misfit Fault = misfitOf(Is);
    const bool Moved = Bindings::isChanged((Wrong.*Said).Linear.Offset,
                                           (Right.*Said).Linear.Offset) ||
                       Right.Dimensions > Wrong.Dimensions;
    if (Fault.Kind >= Misfit::Cramped || (Fault && Moved))
      return say<Confirmed>("'{0}' {1}{2}", Name, Fault.Text, Call.outcome());
    if (!IsOverrun)
      continue;
    if (Is.In.isPadded() && Is.Begin % Is.In.Pitch + Is.Width > Is.In.RowBytes)
      Verdicts.add(say<Latent>("'{0}' {1} {2} in {3}, and the rest fell in the "
                               "padding",
                               Name, verbOf(Call.op()), describe(M),
                               describe(Is.In)));
    // Memory from a pool lies in a larger allocation.
    else if (Is.fillsBlock() || (Is.In.Made && Small && Small->Allocator))
      Verdicts.add(
          C.denied(formatv("'{0}' {1} {2}, which fit in {3}", Name,
                           verbOf(Call.op()), describe(M), describe(Is.In))));
    else
      Verdicts.add(say<Inconclusive>(
          "'{0}' {1} {2} in {3}, and the buffer's own size cannot be seen",
          Name, verbOf(Call.op()), describe(M), describe(Is.In)));
  }
  return Verdicts.Best.value_or(
      say<Inconclusive>("'{0}' {1} {2}{3}; the run does not show what the "
                        "corrected sizes would be",
                        Name, verbOf(Call.op()), describe(M), Call.outcome()));
}

/// Whether the code's own sizes leave no room for the correction, so that the
/// allocation has the same fault.
static bool sharesFault(const Transfer &Right, const Endpoint &Said,
                        const Bindings &Known, const Span &Is) {
  const Buffer *B = Said.buffer();
  return B && !Known.AreAtOdds &&
         provablyExceeds(Right.widthInBytes(), B->Kind == Buffer::Pitched
                                                   ? B->Width.Shape
                                                   : B->Bytes.Shape) &&
         (Is.fillsRow() || Is.fillsBlock());
}

/// \p IsSkipped names a side whose memory says nothing about the claim.
static Verdict compare(const Claim &C, const Instance &Call, const Move &M,
                       Move Fixed, bool AreAtOdds,
                       llvm::function_ref<bool(size_t Side)> IsSkipped) {
  const Operation &Op = Call.op();
  std::optional<Verdict> For, Against, Continued;
  bool IsFull = false;
  for (auto [Number, Sides] : llvm::enumerate(BothSides)) {
    // A pitch that the corrected width outgrows may have the same fault. Then
    // the size of the memory decides.
    if (Side &Own = Fixed.*Sides.second;
        !Own.In->Pitch && Own.Pitch == (M.*Sides.second).Pitch && M.Width &&
        Own.Pitch >= M.Width && Own.Pitch < Fixed.Width)
      Own.Pitch = llvm::SaturatingMultiply(Own.Pitch, Fixed.Width / M.Width);
    const Span Is(M, M.*Sides.second), Meant(Fixed, Fixed.*Sides.second);
    if (!Is.Of.exists() || isSame(Is, Meant) || IsSkipped(Number))
      continue;
    const Misfit Before = misfitOf(Is), After = misfitOf(Meant);
    IsFull |= !Before && (Is.fillsBlock() || Is.fillsRow());
    if (Before.Kind > After.Kind)
      return say<Confirmed>("'{0}' {1}{2}; corrected, {3} would fit", Op.Name,
                            Before.Text, Call.outcome(), difference(Fixed, M));
    if (After && !Before)
      Against = say<Refuted>("'{0}' {1} {2}, which fit; corrected, it {3}",
                             Op.Name, verbOf(Op), difference(M, Fixed),
                             "would have been a call that " + After.Text);
    else if (auto Sign = For ? std::nullopt : signOfIntent(Op, Is, Meant))
      For = say<Confirmed>(
          "'{0}' {1} {2} {3} {4}{5}; corrected, that is {6}, {7}", Op.Name,
          verbOf(Op), difference(M, Fixed),
          Number                    ? "from"
          : Op.Does == Action::Copy ? "into"
                                    : "in",
          describe(Is.In), Call.outcome(), difference(Fixed, M), *Sign);
    if (const Operation *Next =
            findUser(nullptr, Is.In, [&](const Span &Other) {
              return Meant.Width > Is.Width &&
                     Other.Start == Is.Start + Is.Width;
            }))
      Continued =
          say<Inconclusive>("'{0}' {1} {2}, and {3} begins where that ends",
                            Op.Name, verbOf(Op), describe(M), describe(*Next));
  }
  if (Against)
    return std::move(*Against).byFit();
  if (For)
    return Continued.value_or(std::move(*For).byFit());
  // A call that goes too far may fill its memory by chance.
  if (IsFull && AreAtOdds && !Call.step().Status)
    return C.denied(
        formatv("'{0}' {1} {2}, which is just what the memory holds", Op.Name,
                verbOf(Op), difference(M, Fixed)));
  return say<Inconclusive>(
      "'{0}' {1} {2}{3}, and nothing in the run shows that "
      "{4} is meant",
      Op.Name, verbOf(Op), difference(M, Fixed), Call.outcome(),
      difference(Fixed, M));
}

/// A flat call on memory whose rows the program pads by itself.
static std::optional<Verdict> judgePadding(const Instance &Call, const Move &M,
                                           const Move &Fixed) {
  for (auto [Said, Seen] : BothSides) {
    const Span Meant(Fixed, Fixed.*Seen);
    const Block &B = Meant.In;
    if (B.Pitch || Meant.Pitch <= Meant.Width ||
        B.Bytes != Meant.Pitch * Meant.Height)
      continue;
    auto IsSecondRow = [&](const Side &S) {
      return S.Address == Meant.Start + Meant.Pitch;
    };
    for (const Operation *User : B.Users)
      if (User->Launched ? llvm::any_of(User->Launched->Pointers, IsSecondRow)
                         : llvm::any_of(User->Moves, [&](const Move &Other) {
                             return IsSecondRow(Other.Dst) ||
                                    IsSecondRow(Other.Src);
                           }))
        return say<Confirmed>(
            "'{0}' {1} {2} in one piece, where {3} holds {4} that lie {5} "
            "apart, as {6} takes them",
            Call.op().Name, verbOf(Call.op()), describe(M), describe(B),
            describe(Fixed), Meant.Pitch, describe(*User));
  }
  return std::nullopt;
}

Verdict judgeSizes(const Claim &C, const Instance &Call, const Move &M) {
  const auto &Wrong = std::get<Transfer>(C.Proof.Written);
  const auto &Right = std::get<Transfer>(C.Proof.Corrected);
  const Operation &Op = Call.op();
  if (!M.WidthUnit || !M.Width)
    return say<Inconclusive>("'{0}' was given {1}", Op.Name,
                             M.Width ? "elements of unknown size" : "no bytes");
  if (Wrong.Dst.buffer() != Right.Dst.buffer() ||
      Wrong.Src.buffer() != Right.Src.buffer())
    return judgeAsWritten(C, Call, M, /*IsOverrun=*/true);
  const Bindings Known(Wrong, M);
  std::optional<Move> Fixed = correct(Wrong, Right, Known, M);
  if (!Fixed)
    return judgeAsWritten(C, Call, M, /*IsOverrun=*/false);

  const bool AddsRows = Right.Dimensions > Wrong.Dimensions;
  if (llvm::all_of(BothSides, [&](auto Sides) {
        const Span Is(M, M.*Sides.second), Meant(*Fixed, *Fixed.*Sides.second);
        return !Is.Of.exists() || isSame(Is, Meant) ||
               (AddsRows && Meant.Pitch == Meant.Width && Meant.End == Is.End);
      })) {
    const std::string Fact =
        formatv("'{0}' {1} {2}, and the corrected call has the same numbers",
                Op.Name, verbOf(Op), describe(M));
    return Known.AreAtOdds ? C.denied(Fact) : Verdict{Latent, Fact}.byFit();
  }
  if (AddsRows) {
    if (std::optional<Verdict> Padded = judgePadding(Call, M, *Fixed))
      return *Padded;
    // The other side is packed in both forms.
    return compare(C, Call, M, *Fixed, Known.AreAtOdds, [&](size_t Number) {
      return !(M.*BothSides[Number].second).In->Pitch;
    });
  }
  return compare(C, Call, M, *Fixed, Known.AreAtOdds, [&](size_t Number) {
    auto [Said, Seen] = BothSides[Number];
    return sharesFault(Right, Right.*Said, Known, Span(M, M.*Seen));
  });
}

/// How far \p User goes in \p B along the axis that \p Extent measures.
static std::optional<uint64_t> reachOf(const Claim &C, const Operation &User,
                                       const Block &B, uint64_t Move::*Extent) {
  std::optional<uint64_t> Most;
  if (User.Launched && Extent == &Move::Width && B.Place != Block::Array)
    for (const DeviceAccess &A :
         footprintOf(C.Run.codeOf(User), *User.Launched).Accesses)
      if (A.Pointer - B.Base < B.Bytes && A.Address >= B.Base) {
        // What lies beyond the memory counts as part of its last row.
        const uint64_t At = A.Address - B.Base;
        const uint64_t Row =
            B.Pitch ? std::min(At - At % B.Pitch, B.Bytes - B.Pitch) : 0;
        Most = std::max(Most.value_or(0), At - Row + A.Bytes);
      }
  for (const Move &M : User.Moves)
    for (const Side *Each : {&M.Dst, &M.Src}) {
      const Span S(M, *Each);
      if (Each->In != &B || User.Does > Action::Bind ||
          (B.Pitch && !S.HasRows && S.Width > B.Pitch))
        continue;
      Most = std::max(Most.value_or(0), !B.Pitch                 ? S.End
                                        : Extent == &Move::Width ? S.X + S.Width
                                        : Extent == &Move::Height
                                            ? Each->Y + S.Height
                                            : Each->Z + S.Depth);
    }
  return Most;
}

Verdict judgeAllocation(const Claim &C, const Instance &Call) {
  constexpr size_t MostLaunches = 4;
  const auto &Wrong = std::get<Transfer>(C.Proof.Written);
  const auto &Right = std::get<Transfer>(C.Proof.Corrected);
  const Move &M = Call.op().Moves.front();
  const Block &B = *M.Dst.In;
  const std::string Made =
      formatv("'{0}' allocated {1}", Call.op().Name, describe(M));
  const auto *Axis = llvm::find_if(Extents, [&](auto Each) {
    return Bindings::isChanged(Wrong.*Each.first, Right.*Each.first);
  });
  if (!B.Made || Axis == std::end(Extents))
    return say<Inconclusive>("'{0}' was asked for {1}{2}", Call.op().Name,
                             describe(M), Call.outcome());
  auto [Said, Seen] = *Axis;
  const uint64_t Unit = Seen == &Move::Width ? M.WidthUnit : 1;
  const llvm::StringRef Units = Seen == &Move::Height  ? "rows"
                                : Seen == &Move::Depth ? "slices"
                                : B.Pitch              ? "bytes in a row"
                                                       : "bytes";
  const uint64_t Has = M.*Seen * Unit;
  const uint64_t Meant =
      Unit * Bindings(Wrong, M)
                 .corrected(Wrong.*Said, Right.*Said, M.*Seen)
                 .value_or(0);

  uint64_t Used = 0;
  const Operation *By = nullptr;
  size_t Launches = 0;
  for (const Operation *User : B.Users)
    if (!User->Launched || ++Launches <= MostLaunches)
      if (std::optional<uint64_t> Reach = reachOf(C, *User, B, Seen);
          Reach > Used)
        std::tie(Used, By) = std::pair(*Reach, User);
  if (!By || !Meant)
    return say<Inconclusive>("{0}, and no call shows how much of that is used",
                             Made);
  const std::string Fact =
      formatv("{0}, and {1} used {2} {3}", Made, describe(*By), Used, Units);
  const bool IsTooSmall = Used > Has && Used <= Meant;
  if (IsTooSmall && (!B.isPadded() || Seen != &Move::Width || Used > B.Pitch))
    return {Confirmed, Fact};
  if (Meant < Has)
    return Used == Meant ? say<Confirmed>("{0}, and no call used more", Fact)
           : Used > Meant
               ? say<Refuted>("{0}; corrected, it would have {1}", Fact, Meant)
               : Verdict{Inconclusive, Fact};
  // The calls that use it may have the same fault, which their other side
  // shows.
  Tally Verdicts;
  for (auto [Number, S] : llvm::enumerate(Call.In.Steps))
    for (const Move &Use : S.Op->Moves)
      if (S.Op->Does <= Action::Bind && Has && Meant % Has == 0 &&
          !Verdicts.Best && (Use.Dst.In == &B || Use.Src.In == &B) &&
          Use.*Seen == M.*Seen) {
        Move Fixed = Use;
        Fixed.*Seen *= Meant / Has;
        Verdicts.add(compare(C, {Call.In, Number}, Use, Fixed,
                             /*AreAtOdds=*/false, [&](size_t Side) {
                               return (Use.*BothSides[Side].second).In == &B;
                             }));
      }
  if (Verdicts.Best)
    Verdicts.Best->Evidence = Made + ", and " + Verdicts.Best->Evidence;
  if (IsTooSmall)
    Verdicts.add(
        say<Latent>("{0}, which the pitch of {1} has room for", Fact, B.Pitch));
  return Verdicts.Best.value_or(Verdict{Inconclusive, Fact});
}

} // namespace cudatidy::observed
