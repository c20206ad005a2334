// A file that may be parsed as a translation unit, and the ways to parse it.
#ifndef CUDATIDY_PROJECT_UNIT_H
#define CUDATIDY_PROJECT_UNIT_H

#include "project/Calls.h"
#include "project/Walk.h"

namespace cudatidy {

struct Unit {
  Input File;
  Flags Given;
  /// The database has an entry for it.
  bool Listed = false;
  /// Nothing says which macros its build defines.
  bool MayGuess = false;
  Language Lang = Language::Cuda;
  Closure Reads;
  std::vector<CopyCall> Calls;
  /// One for each further entry in the database that may read it differently.
  std::vector<Unit> Others;

  const Source &source() const { return *Reads.Files.front(); }
};

/// What is chosen for a parse, beyond a unit's flags.
struct Setting {
  Language Lang = Language::Cuda;
  /// Guessed, as `NAME` or `NAME=VALUE`.
  std::vector<std::string> Macros;
  /// The source's own switches, whose #define is passed over.
  std::vector<std::string> Withheld = {};
  bool ForDevice = false;
};

} // namespace cudatidy

#endif
