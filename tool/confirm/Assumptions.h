// What a witness takes from the analysis, and so cannot show to be wrong.
#ifndef CUDATIDY_CONFIRM_ASSUMPTIONS_H
#define CUDATIDY_CONFIRM_ASSUMPTIONS_H

#include "model/Evidence.h"

namespace cudatidy::confirm {

/// "that the width is meant to be 4 * n, and that ..."
std::string assumptionsOf(const Evidence &Proof);

} // namespace cudatidy::confirm

#endif
