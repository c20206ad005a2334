#include "confirm/observed/Geometry.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

using llvm::formatv;
using llvm::SaturatingAdd;
using llvm::SaturatingMultiply;
using llvm::SaturatingMultiplyAdd;

namespace cudatidy::observed {

Span::Span(const Move &M, const Side &Of)
    : Of(Of), In(*Of.In), Width(SaturatingMultiply(M.Width, M.WidthUnit)),
      Height(M.Height), Depth(M.Depth), X(SaturatingMultiply(Of.X, M.XUnit)),
      Pitch(SaturatingMultiply(Of.Pitch, M.PitchUnit)), SliceRows(Of.SliceRows),
      Wraps(M.Traits & api::Wraps), HasRows(Height > 1 || Depth > 1) {
  if (Of.Handle) {
    Pitch = In.RowBytes;
    SliceRows = In.Rows;
  } else if (M.Traits & api::ZeroMeansPacked) {
    Pitch = Pitch ? Pitch : SaturatingAdd(X, Width);
    SliceRows = SliceRows ? SliceRows : SaturatingAdd(Of.Y, Height);
  }
  auto Past = [&](uint64_t Slices, uint64_t Rows, uint64_t Bytes) {
    return SaturatingMultiplyAdd(SaturatingMultiplyAdd(Slices, SliceRows, Rows),
                                 Pitch, Bytes);
  };
  const uint64_t Skipped = Past(Of.Z, Of.Y, X);
  Start = SaturatingAdd(Of.Handle ? Of.Handle : Of.Address, Skipped);
  Begin = In.Base ? Start - In.Base : Skipped;
  End = Width && Height && Depth
            ? SaturatingAdd(Begin, Past(Depth - 1, Height - 1, Width))
            : Begin;
}

bool Span::fillsBlock() const {
  const uint64_t Last = In.Bytes - (In.Pitch - In.RowBytes);
  return In.Bytes &&
         (End == Last || (End <= In.Bytes && In.Bytes - End <= In.Slack));
}

bool Span::fillsRow() const {
  if (In.Pitch)
    return Begin % In.Pitch + Width == In.RowBytes;
  return HasRows && X + Width == Pitch;
}

bool Span::overlaps(const Span &Other) const {
  if (Of.Handle != Other.Of.Handle || End == Begin || Other.End == Other.Begin)
    return false;
  if (Other.Start < Start)
    return Other.overlaps(*this);
  // The later one's first row must begin in a row of this one, or reach one.
  const uint64_t Gap = Other.Start - Start;
  if (!HasRows || !Pitch || Gap >= End - Begin)
    return Gap < End - Begin;
  const uint64_t Row = Gap / Pitch, Column = Gap % Pitch;
  return (Depth == 1 || !SliceRows || Row % SliceRows < Height) &&
         (Column < Width || (Depth == 1 && Other.Width > Pitch - Column));
}

static Misfit misfitInArray(const Span &S) {
  const Block &B = S.In;
  for (auto [End, Room, Unit] :
       {std::tuple(SaturatingAdd(S.X, S.Width), B.RowBytes, "bytes in a row"),
        {SaturatingAdd(S.Of.Y, S.Height), B.Rows, "rows"},
        {SaturatingAdd(S.Of.Z, S.Depth), B.Slices, "slices"}})
    if (End > Room)
      return {Misfit::Overruns,
              formatv("went on for {0} {1}, where the array has {2}", End, Unit,
                      Room)};
  return {};
}

static Misfit misfitInRows(const Span &S) {
  const Block &B = S.In;
  if (S.HasRows && S.Pitch % B.Pitch)
    return {Misfit::OffRows,
            formatv("took rows {0} bytes apart, where the allocation's pitch "
                    "is {1}",
                    S.Pitch, B.Pitch)};
  if (S.Depth > 1 && B.Slices > 1 && S.Pitch == B.Pitch && S.SliceRows % B.Rows)
    return {Misfit::OffRows,
            formatv("took slices {0} rows apart, where the allocation's have "
                    "{1}",
                    S.SliceRows, B.Rows)};
  // Whole rows may be copied with their padding.
  const uint64_t Column = S.Begin % B.Pitch;
  if (!S.HasRows && B.isPadded() && Column + S.Width > B.RowBytes &&
      (Column || (S.End % B.Pitch && S.End % B.Pitch != B.RowBytes) ||
       (S.Width == B.RowBytes * B.Rows * B.Slices && S.End < B.Bytes)))
    return {Misfit::OffRows,
            formatv("took {0} bytes in one piece, where rows of {1} bytes lie "
                    "{2} apart",
                    S.Width, B.RowBytes, B.Pitch)};
  return {};
}

Misfit misfitOf(const Span &S) {
  const Block &B = S.In;
  if (!S.Of.exists() || S.End == S.Begin)
    return {};
  if (S.Of.Handle && !S.Wraps)
    return B.Bytes ? misfitInArray(S) : Misfit();
  if (S.HasRows && SaturatingAdd(S.X, S.Width) > S.Pitch)
    return {Misfit::Cramped,
            formatv("was given a pitch of {0} for rows of {1} bytes", S.Pitch,
                    SaturatingAdd(S.X, S.Width))};
  if (S.Depth > 1 && SaturatingAdd(S.Of.Y, S.Height) > S.SliceRows)
    return {Misfit::Cramped,
            formatv("was told that slices are {0} rows apart, and took {1} of "
                    "each",
                    S.SliceRows, SaturatingAdd(S.Of.Y, S.Height))};
  if (B.Bytes && S.End > B.Bytes)
    return {Misfit::Overruns,
            formatv("went on for {0} bytes in {1}", S.End, describe(B))};
  return B.Pitch && !S.Of.Handle ? misfitInRows(S) : Misfit();
}

std::string describe(const Block &B) {
  static constexpr const char *Places[] = {
      "unknown memory",       "an address that is not mapped",
      "pageable host memory", "the stack",
      "static host memory",   "a heap block",
      "a pinned allocation",  "a managed allocation",
      "a device allocation",  "an array"};
  if (!B.Bytes)
    return B.Place == Block::Device ? "device memory" : Places[B.Place];
  if (!B.Pitch)
    return formatv("{0} of {1}{2} bytes", Places[B.Place],
                   B.Slack ? "at most " : "", B.Bytes);
  return formatv("{0} of {1} rows of {2} bytes", Places[B.Place],
                 SaturatingMultiply(B.Rows, B.Slices), B.RowBytes);
}

std::string describe(const Move &M) {
  const uint64_t Bytes = SaturatingMultiply(M.Width, M.WidthUnit);
  const uint64_t Rows = SaturatingMultiply(std::max<uint64_t>(M.Height, 1),
                                           std::max<uint64_t>(M.Depth, 1));
  return Rows == 1 ? formatv("{0} bytes", Bytes).str()
                   : formatv("{0} rows of {1} bytes", Rows, Bytes).str();
}

} // namespace cudatidy::observed
