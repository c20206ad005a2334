// Questions about sizes, routes and buffers that several rules ask.
#ifndef CUDATIDY_RULES_QUERIES_H
#define CUDATIDY_RULES_QUERIES_H

#include "rules/Rule.h"

namespace cudatidy::rules {

/// Pitches on current NVIDIA GPUs are multiples of this.
constexpr int64_t PitchAlignment = 512;

/// The sizeof of more than one byte that \p T has to the power \p Power.
const Symbol *sizeOfIn(const Term &T, int Power = 1);
const Symbol *pitchIn(const Polynomial &Shape);
/// Whether \p Shape is one or more Index symbols and nothing else.
bool isIndexProduct(const Polynomial &Shape);

/// Evidence that a size counts elements.
struct Count {
  const Span *Shown = nullptr;
  /// The size of those elements.
  Polynomial Element;
  /// The span is that many elements, and not several times as many.
  bool Exact = false;
};
/// The span that is \p Shape times a sizeof, if there is one.
std::optional<Count> findCount(const Polynomial &Shape, const Usage &Of,
                               bool SkipIndexed = false);

/// For the width of \p T, a span of any memory of the same type that shows it
/// to be made of counts.
std::optional<Count> findCountOfLikeMemory(Context &C, const Transfer &T);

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
bool isTested(const Operation &Op, const Symbol *S);
/// The first step that \p Test accepts, looking through arithmetic.
const Step *findStep(const Route &Path,
                     llvm::function_ref<bool(const Step &)> Test);
bool hasStep(const Route &Path, Step::KindType Kind);

/// Whether \p T allocates or describes plain host memory that no GPU call uses.
bool isUnrelatedHostMemory(const Transfer &T, const Context &C);
bool isAllocation(const Transfer &T);
/// What a side's pointer, or else its memory, is typed as.
Element elementOf(const Endpoint &Side);

std::string quoted(llvm::StringRef Text);
/// 'name', or else "the buffer" or "the array".
std::string nameOf(const Buffer &B);
/// A size for a message: its number if it has one, else its formula.
std::string amount(const Polynomial &Shape);
Remark allocationOf(const Buffer &B);
Remark remarkOn(const Span &Shown, const Buffer &B, const Polynomial &Element);
/// The clause for code that works since \p Row needs no padding, or nothing.
std::string luckOfAlignment(const Polynomial &Row);
/// A remedy that scales by \p Element, if one type of that size is in sight.
Remedy scaleBy(Remedy::KindType Kind, const Polynomial &Element, Route Example,
               llvm::ArrayRef<cudatidy::Element> Types);

} // namespace cudatidy::rules

#endif
