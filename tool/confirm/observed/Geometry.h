// How a call's real numbers fit its real memory.
#ifndef CUDATIDY_CONFIRM_OBSERVED_GEOMETRY_H
#define CUDATIDY_CONFIRM_OBSERVED_GEOMETRY_H

#include "confirm/observed/Recording.h"

namespace cudatidy::observed {

/// The bytes that one side of a move covers. All sums saturate.
struct Span {
  Span(const Move &M, const Side &Of);

  const Side &Of;
  const Block &In;
  uint64_t Width, Height, Depth, X, Pitch, SliceRows;
  /// From the start of the block, or of the pointer if that is not known.
  uint64_t Begin, End;
  /// The address of Begin; for an array, its handle plus Begin.
  uint64_t Start;
  bool Wraps, HasRows;

  /// Whether it ends just where the block does, or a row of it.
  bool fillsBlock() const;
  bool fillsRow() const;
  /// Whether the two are sure to share a byte.
  bool overlaps(const Span &Other) const;
};

struct Misfit {
  enum KindType : uint8_t {
    None,
    /// It ignores where the rows or slices of pitched memory lie.
    OffRows,
    /// Its own pitch or slice height has no room for it.
    Cramped,
    Overruns,
  };
  KindType Kind = None;
  /// Follows the call's name in a sentence.
  std::string Text;

  explicit operator bool() const { return Kind; }
};

Misfit misfitOf(const Span &S);

/// "an allocation of 800 bytes", "host memory" and their kin.
std::string describe(const Block &B);
/// "200 bytes", "8 rows of 64 bytes" and their kin.
std::string describe(const Move &M);

} // namespace cudatidy::observed

#endif
