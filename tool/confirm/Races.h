// The witness of a fault of order.
#ifndef CUDATIDY_CONFIRM_RACES_H
#define CUDATIDY_CONFIRM_RACES_H

#include "model/Race.h"
#include <string>
#include <vector>

namespace cudatidy::confirm {

struct RaceText {
  /// The body of a function that has `witness::Trial &Run`, and needs order.h.
  std::vector<std::string> Statements;
  std::vector<std::string> Departures;
};

/// \p Corrected differs from \p Written in what lies between the operations.
RaceText writeRace(const Race &Written, const Race &Corrected);

} // namespace cudatidy::confirm

#endif
