// Patterns in the syntax of .gitignore.
#ifndef CUDATIDY_PROJECT_IGNORE_H
#define CUDATIDY_PROJECT_IGNORE_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cudatidy {

class IgnoreRules {
public:
  /// Adds one pattern a line, for the paths below the absolute \p Folder.
  void add(llvm::StringRef Lines, llvm::StringRef Folder);
  /// The same for the lines of the file at \p Path, if there is one.
  void addFile(llvm::StringRef Path, llvm::StringRef Folder);

  /// Whether the last pattern that matches \p Path itself leaves it out.
  bool ignores(llvm::StringRef Path, bool IsFolder) const;
  /// Whether \p Path or any folder above it is left out.
  bool covers(llvm::StringRef Path, bool IsFolder) const;

private:
  struct Rule {
    std::string Folder;
    std::vector<std::string> Parts;
    bool Negated, FoldersOnly;
  };
  std::vector<Rule> Rules;
};

} // namespace cudatidy

#endif
