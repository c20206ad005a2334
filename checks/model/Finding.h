// A finding as data. Diagnostics, reports and witnesses all render it.
#ifndef CUDATIDY_MODEL_FINDING_H
#define CUDATIDY_MODEL_FINDING_H

#include "model/Evidence.h"

namespace cudatidy {

/// A Site that needs no file in memory. Lines and byte columns count from 1.
struct Place {
  std::string Path;
  unsigned Offset = 0;
  unsigned Length = 0;
  unsigned Line = 0;
  unsigned Column = 0;
  unsigned EndLine = 0;
  unsigned EndColumn = 0;
};

Place placeOf(const Site &At);

struct Note {
  Place At;
  std::string Message;
};

/// Replaces a range, which is empty for an insertion.
struct Edit {
  Place At;
  std::string Text;
};

enum class Severity : uint8_t {
  Note,    ///< Advice: the code is right.
  Warning, ///< It works by luck, or since a driver tolerates it.
  Error,   ///< It gives wrong data, or fails.
};

struct Finding {
  std::string Check;
  Severity Level = Severity::Error;
  Place At;
  std::string Message;
  /// The contradicting fact first, then the value's route from its origin.
  std::vector<Note> Notes;
  /// All or none are to be applied.
  std::vector<Edit> Fix;
  /// A hash of the check, the enclosing function's name and the flagged
  /// line's tokens. It holds no path, and does not change when lines move.
  std::string Fingerprint;
  /// For a wrong call of a wrapper, the place in the wrapper at which it shows.
  /// A NOLINT, a baseline entry or a verdict there holds for all its calls.
  struct {
    Place At;
    std::string Fingerprint;
  } InWrapper;
  std::shared_ptr<const Evidence> Proof;
};

template <class Archive> void fields(Archive &A, Place &P) {
  A(P.Path, P.Offset, P.Length, P.Line, P.Column, P.EndLine, P.EndColumn);
}
template <class Archive> void fields(Archive &A, Note &N) {
  A(N.At, N.Message);
}
template <class Archive> void fields(Archive &A, Edit &E) { A(E.At, E.Text); }
template <class Archive> void fields(Archive &A, Finding &F) {
  std::string Proof = F.Proof ? serialize(*F.Proof) : "";
  A(F.Check, F.Level, F.At, F.Message, F.Notes, F.Fix, F.Fingerprint,
    F.InWrapper.At, F.InWrapper.Fingerprint, Proof);
  if (Archive::Reads)
    F.Proof = deserializeEvidence(Proof);
}

} // namespace cudatidy

#endif
