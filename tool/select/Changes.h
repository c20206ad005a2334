// The lines that differ from a git revision, and what they replaced.
#ifndef CUDATIDY_SELECT_CHANGES_H
#define CUDATIDY_SELECT_CHANGES_H

#include "run/Run.h"
#include "support/Git.h"
#include <map>

namespace cudatidy {

class Changes {
public:
  /// What the checkouts that hold \p Paths, and their submodules, have changed
  /// since they parted from \p Revision, committed or not. An untracked file is
  /// changed throughout.
  static llvm::Expected<Changes> since(llvm::StringRef Revision,
                                       llvm::ArrayRef<std::string> Paths);

  /// Reads a patch that git wrote with no context lines, in the folder \p Top.
  void addPatch(llvm::StringRef Patch, llvm::StringRef Top);

  /// Lines count from 1, as git counts them.
  bool touch(llvm::StringRef Path, size_t First, size_t Last) const;
  /// Whether the finding or one of its notes is on a changed line.
  bool touch(const Finding &Found, const Results &All) const;
  /// Where a line that is unchanged was before.
  size_t formerLine(llvm::StringRef Path, size_t Line) const;

  /// The bytes that the changed sources had, by today's paths.
  llvm::Expected<llvm::StringMap<std::string>> formerSources() const;

private:
  struct Hunk {
    /// The first line that it added, or the one after those that it removed.
    size_t First;
    size_t Added, Removed;
  };
  struct File {
    std::vector<Hunk> Hunks;
    /// The checkout, and git's name for the former bytes; empty for a new file.
    std::string Top, Blob;
  };

  llvm::Error addCheckout(const Git &Checkout, llvm::StringRef Top,
                          llvm::StringRef Base);
  llvm::Error addSubmodule(const Git &Outer, llvm::StringRef Top,
                           llvm::StringRef Name, llvm::StringRef Base);
  std::string withRenamedIncludes(llvm::StringRef Text) const;

  /// All paths are absolute.
  llvm::StringMap<File> Files;
  /// Folders in which everything counts as changed.
  std::vector<std::string> NewFolders;
  /// From the former path to today's.
  std::map<std::string, std::string> Renames;
  llvm::StringMap<Git> Checkouts;
};

/// The line of \p At as git counts: to it, a lone carriage return ends none.
size_t gitLineOf(const Place &At, const Results &All);

} // namespace cudatidy

#endif
