// The clues that a size counts elements. Only unitOf() asks them.
#ifndef CUDATIDY_EVIDENCE_CLUES_H
#define CUDATIDY_EVIDENCE_CLUES_H

#include "evidence/Units.h"

namespace cudatidy::evidence {

std::optional<Count> scaledElsewhere(const Survey &C, const Quantity &Q);
std::optional<Count> oneMoreThanCount(const Survey &C, const Quantity &Q);
std::optional<Count> dividedBySizeOf(const Survey &C, const Quantity &Q);
std::optional<Count> declaredCount(const Survey &C, const Quantity &Q);
std::optional<Count> madeOfRowCounts(const Survey &C, const Quantity &Q);
std::optional<Count> insideAnElement(const Survey &C, const Quantity &Q);
std::optional<Count> likeFloatingMemory(const Survey &C, const Quantity &Q);

// Unscaled.cpp
std::optional<Count> partOfAnElement(const Survey &C, const Quantity &Q);
std::optional<Count> neverScaled(const Survey &C, const Quantity &Q);
std::optional<Count> scaledAtRunTime(const Survey &C, const Quantity &Q);

} // namespace cudatidy::evidence

#endif
