// All that a front end is told about one file, and all that it answers.
#ifndef CUDATIDY_PARSE_JOB_H
#define CUDATIDY_PARSE_JOB_H

#include "link/Outline.h"
#include "support/Cache.h"
#include "llvm/ADT/StringRef.h"
#include <functional>
#include <string>
#include <vector>

namespace cudatidy {

enum class Language : uint8_t { C, Cxx, Cuda, Hip, Fortran };

/// A header that the flags do not lead to, and that was found in the tree.
struct InferredHeader {
  /// As the #include spells it.
  std::string Name;
  bool Angled = false;
  std::string Path;
  /// Another file that fits as well, if there is one.
  std::string Rival;
};

/// The beginning that many files share, and so can be precompiled.
struct Prelude {
  Language Lang = Language::Cuda;
  /// Clang's command line, less the file.
  std::vector<std::string> Command;
  /// What the compiler supplies, and what is there only to be parsed once.
  std::vector<std::string> Headers, Extras;
  std::vector<std::string> SystemFolders;
  bool SkipSystemBodies = true;
};

/// A header that may be read before a file, and so once for several files.
struct OpeningHeader {
  enum KindType : uint8_t {
    /// The project's. Name is its path.
    Own,
    /// The same with no guard, so its next #include must be passed over.
    Unguarded,
    /// The system's or a missing one, as the #include spells it.
    Foreign,
    /// The same, and it may come before any other.
    Movable,
  };
  using Key = std::pair<llvm::StringRef, uint64_t>;

  std::string Name;
  KindType Kind = Own;
  /// Roughly, in milliseconds.
  unsigned Cost = 0;
  /// A hash of which files its own #include lines lead to.
  uint64_t Reads = 0;

  bool isOwn() const { return Kind <= Unguarded; }
  Key key() const { return {Name, Reads}; }
};

struct Job {
  std::string Path;
  Prelude Start;
  /// Clang flags that leave the prelude as it is.
  std::vector<std::string> Arguments;
  /// Headers that the file may need beside its prelude, and does not include.
  std::vector<std::string> Extras;
  std::vector<InferredHeader> Inferred;
  /// Macros that are undefined again as soon as they are defined.
  std::vector<std::string> Withheld;
  /// The user's code sees __CUDA_ARCH__ defined, to this value; 0 for the host.
  unsigned Architecture = 0;
  /// Takes each of the user's functions to be for both host and device. nvcc
  /// merges the targets of a function's declarations, where Clang must match.
  bool BothTargets = false;
  /// It changes only how long the parse takes, and is asked only on a miss.
  std::function<std::vector<OpeningHeader>()> Opening;
};

struct ParseError {
  std::string Path;
  unsigned Line = 0, Column = 0;
  std::string Message;
};

struct TextRange {
  std::string Path;
  unsigned Begin = 0, End = 0;
};

struct Parsed {
  /// A serialised ir::Module; empty if the front end could not start.
  llvm::StringRef Module;
  std::shared_ptr<const void> Owner;
  uint64_t Hash = 0;
  ir::Outline Links;
  /// The module's copy and set calls, whether or not any path leads to them.
  std::vector<TextRange> Copies;
  /// The first of the errors that may have hidden code from the analysis.
  std::vector<ParseError> Errors;
  unsigned ErrorCount = 0;
  /// About the user's annotations.
  std::vector<ParseError> Warnings;
  /// Real paths: the user's files that were read, and any that had an error.
  std::vector<std::string> UserFiles, FilesWithErrors;
  /// Headers that were not found, and were stood in for.
  std::vector<std::string> Missing;
  /// An error may come from a name of the prelude's meeting one of the user's.
  bool NameClash = false;
  /// An error is on a line that only CUDA can parse.
  bool NeedsCuda = false;
  /// An error may come from a function's `__host__` and `__device__`.
  bool TargetClash = false;
  /// The user's code differs between the host and the device side.
  bool TestsArchitecture = false;
  /// Errors that lose no code were passed over, and nvcc may give those too.
  bool ExcusedErrors = false;

  bool hasModule() const { return !Links.Path.empty(); }
  /// Sets Module and Links.
  void keep(ir::Module &Lowered);
  std::string seal(const std::vector<Dependency> &Needs) const;
  /// Its Module points into the product.
  static std::optional<Parsed> from(const std::optional<Product> &Made);
};

template <class Archive> void fields(Archive &A, InferredHeader &H) {
  A(H.Name, H.Angled, H.Path);
}
template <class Archive> void fields(Archive &A, Prelude &P) {
  A(P.Lang, P.Command, P.Headers, P.Extras, P.SystemFolders,
    P.SkipSystemBodies);
}
template <class Archive> void fields(Archive &A, Job &J) {
  A(J.Path, J.Start, J.Arguments, J.Extras, J.Inferred, J.Withheld,
    J.Architecture, J.BothTargets);
}
template <class Archive> void fields(Archive &A, ParseError &E) {
  A(E.Path, E.Line, E.Column, E.Message);
}
template <class Archive> void fields(Archive &A, TextRange &R) {
  A(R.Path, R.Begin, R.End);
}
template <class Archive> void fields(Archive &A, Parsed &P) {
  A(P.Hash, P.Links, P.Errors, P.ErrorCount, P.UserFiles, P.FilesWithErrors,
    P.Missing, P.NameClash, P.NeedsCuda, P.TargetClash, P.TestsArchitecture,
    P.ExcusedErrors, P.Warnings, P.Copies);
}

} // namespace cudatidy

#endif
