// A program that tries a finding on a GPU.
#ifndef CUDATIDY_CONFIRM_WITNESS_H
#define CUDATIDY_CONFIRM_WITNESS_H

#include "model/Finding.h"

namespace cudatidy::confirm {

struct Witness {
  std::string Check, Fingerprint;
  /// The finding's file name, line and column.
  std::string Place;
  /// Empty if there can be no witness.
  std::string Source;
  std::string WhyNone;
  /// The key of the finding's evidence. It changes with any size, type or call
  /// that the witness takes from the program, and not when lines move.
  std::string Claim;
  /// The fingerprint of the place in a wrapper, if a caller is blamed.
  std::string InWrapper;
  /// Where the witness departs from the program; told with its verdict.
  std::vector<std::string> Departures;
  /// What it takes from the analysis without testing it.
  std::string Assumed;
  /// Its run is timed, so it needs the GPU to itself.
  bool IsTimed = false;
  bool UsesCublas = false;
};

/// The same finding in the same code always gives the same witness.
Witness makeWitness(const Finding &F);

} // namespace cudatidy::confirm

#endif
