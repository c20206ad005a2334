// Whether a sizeof is that of the elements that a transfer moves.
#ifndef CUDATIDY_EVIDENCE_ELEMENTTYPES_H
#define CUDATIDY_EVIDENCE_ELEMENTTYPES_H

#include "evidence/Remarks.h"

namespace cudatidy::evidence {

/// A sizeof in a transfer's width that measures another type than is meant.
struct WrongSizeOf {
  const Step *Measure;
  /// The name and the size of the type that is meant; 0 if it depends on a
  /// template's argument.
  llvm::StringRef Meant;
  unsigned Bytes;
  Remark Shown;
  /// Other code has such a sizeof on purpose about as often as not.
  bool IsDoubtful = false;
  /// It measures a pointer, or the allocations have the same count.
  bool IsProven = false;
};

std::optional<WrongSizeOf> findWrongSizeOf(const Survey &C, const Transfer &T);

/// Whether \p T is one number, as `int` and `__half` are.
bool isNumber(const ir::Type *T);

} // namespace cudatidy::evidence

#endif
