// What a file shows without being parsed. Every #if branch counts.
#ifndef CUDATIDY_PROJECT_SCAN_H
#define CUDATIDY_PROJECT_SCAN_H

#include "project/Directives.h"
#include <optional>
#include <string>
#include <vector>

namespace cudatidy {

enum Feature : unsigned {
  /// It spells a name that may start a finding, or hides what it includes.
  MayHoldFinding = 1 << 0,
  /// "Always" means outside any #if.
  AlwaysHasKernelCode = 1 << 1,
  UsesTextureReferences = 1 << 2,
  UsesCxx20 = 1 << 3,
  IncludesCuda = 1 << 4,
  IncludesHip = 1 << 5,
  AlwaysIncludesHip = 1 << 6,
  /// It defines a macro that Thrust, CUB or cooperative groups would read.
  ConfiguresLibraries = 1 << 7,
  DefinesMain = 1 << 8,
  AlwaysDefinesMain = 1 << 9,
  /// It spells a checked call, an annotation, or a piece to paste a call from.
  NamesApi = 1 << 10,
  /// It spells a call of CUDA's, one of HIP's, and a copy or set of either.
  NamesCuda = 1 << 11,
  NamesHip = 1 << 12,
  NamesCopy = 1 << 13,
};

struct Scan {
  struct Include {
    std::string Name;
    bool Angled = false;
    unsigned Line = 0;
  };

  std::vector<Include> Includes;
  Directives Lines;
  /// Of all but the lines in Lines. With none, the last is 0.
  unsigned FirstCodeLine = ~0U, LastCodeLine = 0;
  unsigned Features = 0;
  /// Sorted hashes of the names in its code and in its macros' bodies.
  std::vector<uint64_t> Words;
  /// Macros named like USE_CUDA that it tests, and that it defines.
  std::vector<std::string> TestedSwitches, DefinedSwitches;
  /// Hashes of the names by which it may be linked to other files. Too many
  /// only cost time; too few could hide a finding.
  std::vector<uint64_t> Declares, Defines;
  /// Inline functions and templates, which each includer has its own copy of.
  std::vector<uint64_t> DefinesInline;
  /// Set if its code is nothing but explicit instantiations and uses of these
  /// macros, and it defines no macro.
  std::optional<std::vector<std::string>> Instantiators;
  /// Fortran's, in lower case.
  std::vector<std::string> UsedModules, DefinedModules;

  bool uses(llvm::StringRef Name) const;
};

template <class Archive> void fields(Archive &A, Scan::Include &I) {
  A(I.Name, I.Angled, I.Line);
}
template <class Archive> void fields(Archive &A, Scan &S) {
  A(S.Includes, S.Lines, S.FirstCodeLine, S.LastCodeLine, S.Features, S.Words,
    S.TestedSwitches, S.DefinedSwitches, S.Declares, S.Defines, S.DefinesInline,
    S.Instantiators, S.UsedModules, S.DefinedModules);
}

bool isCudaHeader(llvm::StringRef Name);
bool isHipHeader(llvm::StringRef Name);
bool configuresLibraries(llvm::StringRef Macro);

Scan scanSource(const std::string &Text, bool IsC = false);

} // namespace cudatidy

#endif
