// What a size counts.
//
// A size is in bytes if its shape says so. It counts elements if a clue shows
// that and no excuse explains the clue away. Both are rows in Units.cpp.
#ifndef CUDATIDY_EVIDENCE_UNITS_H
#define CUDATIDY_EVIDENCE_UNITS_H

#include "evidence/Queries.h"
#include "evidence/Remarks.h"

namespace cudatidy::evidence {

/// A size that a call takes in bytes.
struct Quantity {
  enum RoleType : uint8_t { Width = 1, Pitch = 2, XOffset = 4 };
  RoleType Role;
  const Size &Value;
  const Transfer &In;
  /// The side that it belongs to. A width belongs to each in turn.
  const Side *Of = nullptr;
  /// Clues that are right only about half the time count too.
  bool IsStrict = false;
};

/// Why a size is taken to count elements.
struct Count {
  /// The size of those elements.
  Polynomial Element;
  Remark Shown;
  /// A value whose route spells that size.
  Route Example;
  /// Scaling by Element is all that is missing.
  bool Certain = true;
  /// The span that shows it, if one does.
  const Span *From = nullptr;
};

/// The elements that \p Asked counts; nothing if it is in bytes or unknown.
std::optional<Count> unitOf(const Survey &C, Quantity Asked);

/// The run-time element size that the length of \p T has and the offset of
/// \p Is lacks, or an invalid one.
Polynomial scaleMissingFromOffset(const Transfer &T, const Side &Is);

/// The sizeof by which every term of \p Bytes was scaled, if one was.
const Symbol *scaleOf(const Polynomial &Bytes);
/// `sizeof(word) * 8`, which is no number of bytes.
bool countsBits(const Size &Value);
/// For Fortran, which has no sizeof: the literal by which \p Given was scaled,
/// if that is the size of an element and takes the typed call \p T astray.
Polynomial literalScale(const Transfer &T, const Size &Given);

/// A span that is some size times a sizeof.
struct Multiple {
  const Span *Shown = nullptr;
  Polynomial Element;
  /// The span is that many elements, and not several times as many.
  bool Exact = false;
};
std::optional<Multiple> findCount(const Polynomial &Shape, const Usage &Of,
                                  bool SkipIndexed = false);
/// Untyped memory may hold another type on each side of a branch.
bool isOfOtherBranch(const Span &Shown, const Buffer &B, const Event &Here);

} // namespace cudatidy::evidence

#endif
