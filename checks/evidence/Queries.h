// Questions about sizes, routes and buffers that several checks ask.
#ifndef CUDATIDY_EVIDENCE_QUERIES_H
#define CUDATIDY_EVIDENCE_QUERIES_H

#include "evidence/Survey.h"

namespace cudatidy::evidence {

/// Pitches on current NVIDIA GPUs are multiples of this.
constexpr int64_t PitchAlignment = 512;
inline bool hasMeasuredPitch(const Buffer &B) {
  return !B.Allocator || B.Allocator->Owner != api::Vendor::Hip;
}

/// The sizeof of more than one byte that \p T has to the power \p Power.
const Symbol *sizeOfIn(const Term &T, int Power = 1);
const Symbol *pitchIn(const Polynomial &Shape);
/// Whether \p Shape is one or more Index symbols and nothing else.
bool isIndexProduct(const Polynomial &Shape);

/// An index that a guard or a launch keeps below a bound.
struct Bound {
  /// The bytes by which the access moves when the index grows by one.
  Polynomial Stride;
  Size Limit;
};
llvm::SmallVector<Bound, 3> boundsOf(const Access &A);

/// Whether one condition holds on one of the paths and fails on the other.
bool excludeEachOther(const Guard *A, const Guard *B);
/// Whether a condition on the way to \p Op looks at \p S.
bool isTested(const Guard *Newest, const Symbol *S);
inline bool isTested(const Event &Op, const Symbol *S) {
  return isTested(Op.Guards.get(), S);
}
/// Whether such a condition compares \p S alone, as `n == 1` and `n < limit`
/// do.
bool isCompared(const Event &Op, const Symbol *S);
/// The first step that \p Test accepts, looking through arithmetic.
const Step *findStep(const Route &Path,
                     llvm::function_ref<bool(const Step &)> Test);
bool hasStep(const Route &Path, Step::KindType Kind);

/// Whether the memory's size can be relied on.
bool hasKnownSize(const Buffer *B);
/// The factors of \p T that only a run gives a value.
llvm::SmallVector<const Symbol *, 4> runTimeFactors(const Term &T);
/// The expression, if it is written as an argument of the call itself.
Site argumentOf(const Transfer &T, const Size &S);
/// Whether \p Earlier has run whenever \p Later does, as far as guards show.
bool isOnPathTo(const Event &Earlier, const Event &Later);

/// Whether \p T allocates or describes plain host memory that no GPU call uses.
bool isUnrelatedHostMemory(const Transfer &T, const Survey &C);
/// What a side's pointer, or else its memory, is typed as.
Element elementOf(const Endpoint &Side);

/// Such a function is meant to serve any type.
bool takesUntypedMemory(const ir::Function &F);
inline bool isFortran(const ir::Function *F) {
  return F && F->Written != ir::Language::CFamily;
}

} // namespace cudatidy::evidence

#endif
