// Files with some fixes made, in memory.
#ifndef CUDATIDY_FIX_DRAFT_H
#define CUDATIDY_FIX_DRAFT_H

#include "model/Finding.h"
#include "support/Text.h"
#include "llvm/ADT/StringMap.h"
#include <map>

namespace cudatidy {

struct Replacement {
  size_t Offset, Length;
  std::string Text;

  size_t end() const { return Offset + Length; }
};

/// \p Changes are in order and apart, and their offsets count from \p Start.
std::string replaced(llvm::StringRef Text, llvm::ArrayRef<Replacement> Changes,
                     size_t Start = 0);

/// A file as it is on disk: its bytes, and the changes to them.
struct FileChange {
  std::string Path, Bytes;
  std::vector<Replacement> Changes;
};

class Draft {
public:
  /// By path, each file that a fix may edit.
  using Originals = llvm::StringMap<SourceText>;

  explicit Draft(const Originals &Sources) : Sources(&Sources) {}

  /// False, with nothing done, if the fix overlaps another that was added.
  bool add(const Finding &Found);
  llvm::ArrayRef<const Finding *> fixed() const { return Fixed; }

  /// Where the text of \p At begins and ends now, with the edits that touch it.
  std::pair<size_t, size_t> rangeOf(const Place &At) const;

  /// Sorted by path. Each file keeps its encoding and its line ends.
  llvm::Expected<std::vector<FileChange>> changes() const;

private:
  Replacement replacementFor(const Edit &Each) const;

  const Originals *Sources;
  std::vector<const Finding *> Fixed;
  /// In order, by the offsets of the decoded text.
  std::map<std::string, std::vector<Replacement>> Edits;
};

} // namespace cudatidy

#endif
