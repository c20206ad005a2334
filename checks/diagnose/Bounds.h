// Corrections of an access whose index is let go too far.
#ifndef CUDATIDY_DIAGNOSE_BOUNDS_H
#define CUDATIDY_DIAGNOSE_BOUNDS_H

#include "diagnose/Rule.h"

namespace cudatidy::rules {

/// Keeps the corrected access below \p Right, where it was kept below \p Limit.
inline void tightenBound(Suspicion &S, const Size &Limit,
                         const Polynomial &Right) {
  for (const Guard *G = S.Op->Guards.get(); G; G = G->Older.get())
    if (G->Right.Path == Limit.Path) {
      Guard Tighter = *G;
      Tighter.Right = Right;
      Tighter.Older = S.Op->Guards;
      correctedAccess(S).Guards = std::make_shared<Guard>(Tighter);
    }
}

} // namespace cudatidy::rules

#endif
