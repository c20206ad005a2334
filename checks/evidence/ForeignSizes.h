// Sizes that may fit their memory, but look as if they belong to other memory.
#ifndef CUDATIDY_EVIDENCE_FOREIGNSIZES_H
#define CUDATIDY_EVIDENCE_FOREIGNSIZES_H

#include "evidence/Remarks.h"

namespace cudatidy::evidence {

/// The run-time factor by which \p T goes further than \p Is has room for, or
/// an invalid one. It fits only while that is 1.
Polynomial extraFactor(const Transfer &T, const Endpoint &Is);

/// The run-time factor by which \p Is was made larger than \p T, its only use
/// in a copy, or an invalid one.
Polynomial missingFactor(const Survey &C, const Transfer &T,
                         const Endpoint &Is);

/// Whether each size has a parameter or field that the other lacks, and no test
/// before \p Op bounds \p Room.
bool areUnrelated(const Event &Op, const Size &Room, const Size &Used);

/// Whether \p Is was allocated just for \p T, and with an unrelated size.
bool isSizedForOther(const Survey &C, const Transfer &T, const Endpoint &Is);

/// A count of slices that moves a pointer as if it counted elements.
struct SliceOffset {
  const Symbol *Slices;
  /// The elements in a slice.
  Polynomial Each;
  Remark Shown;
};

/// The products of three variables or more in the sizes and offsets of a run.
class Volumes {
public:
  explicit Volumes(const Trace &Run);
  std::optional<SliceOffset> findSliceOffset(const Transfer &T,
                                             const Endpoint &Is) const;

private:
  llvm::DenseMap<const Symbol *, std::map<Polynomial, Site>> ByFactor;
};

/// Whether the height of a set comes from another object than all else in it.
bool hasForeignHeight(const Transfer &T);

/// Whether \p T takes one field of a struct for both its height and its depth,
/// and another for its width.
bool repeatsAxis(const Transfer &T);

/// For a set of one element: the first kernel to use that memory, if its
/// threads update elements of their own, which nothing has given a value.
const Launch *findUpdateBeyond(const Survey &C, const Transfer &T);

} // namespace cudatidy::evidence

#endif
