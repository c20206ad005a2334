// Follows a file's includes, and finds in the tree those that its flags do not.
#ifndef CUDATIDY_PROJECT_INCLUDES_H
#define CUDATIDY_PROJECT_INCLUDES_H

#include "project/Flags.h"
#include "project/Scan.h"
#include "project/Toolchain.h"
#include "support/Notebook.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace cudatidy {

struct Source {
  /// A real path.
  std::string Path;
  Scan Shows;
  /// Why it cannot be read, if it cannot.
  std::string Problem;
  uint64_t TextHash = 0;
};

struct Closure {
  /// An #include between two of Files. One that a flag forces has line 0.
  struct Edge {
    unsigned From, Line, To;
  };

  /// The file itself, then the project's files that it may include.
  std::vector<const Source *> Files;
  /// Sorted by From and Line.
  std::vector<Edge> Edges;
  std::vector<InferredHeader> Inferred;
  /// The names of the system's headers that they include.
  llvm::StringSet<> SystemHeaders;
  /// The real paths of those, and of the headers under the flags' -isystem.
  std::vector<llvm::StringRef> Libraries;
  unsigned Features = 0;
  /// The names of the headers that are nowhere to be found.
  llvm::StringSet<> Missing;
  /// Where to keep what is worked out from these files.
  Notebook *Notes = nullptr;
};

class IncludeFinder {
public:
  IncludeFinder(const Toolchain &Tools, Notebook &Notes)
      : Tools(Tools), Notes(Notes) {}

  const Source &source(llvm::StringRef Path);
  Closure follow(llvm::StringRef Path, const Flags &Given,
                 llvm::StringRef Root);
  /// Whether a library's header may spell a call for the file that \p Reads it.
  bool libraryNamesApi(const Closure &Reads, const Flags &Given);
  /// Whether a link in the tree gives the real \p Path a name that ends in .cu.
  bool isLinkedAsCuda(llvm::StringRef Path, llvm::StringRef Root);

private:
  /// Paths by their last component, in lower case.
  using Tree = llvm::StringMap<std::vector<std::string>>;

  const Tree &treeAt(llvm::StringRef Root);
  /// Adds the files of the Fortran modules in use, as headers "module NAME".
  void followModules(Closure &Result, llvm::StringRef Root);
  bool isCompilersHeader(llvm::StringRef Path) const;
  bool holdsProgram(llvm::StringRef Folder);
  /// Empty if there is no such file.
  llvm::StringRef realFile(llvm::StringRef Path);
  /// The real path of \p Name in the first folder that has it, or empty.
  llvm::StringRef search(llvm::ArrayRef<std::string> Folders,
                         llvm::StringRef Name);
  llvm::StringRef resolve(const Scan::Include &Wanted, llvm::StringRef From,
                          const Flags &Given, llvm::StringRef Root,
                          Closure &Result);
  std::optional<InferredHeader> infer(const Scan::Include &Wanted,
                                      llvm::StringRef From,
                                      llvm::StringRef Main,
                                      llvm::StringRef Root, bool ExactOnly);

  const Toolchain &Tools;
  Notebook &Notes;
  llvm::StringMap<Source> Sources;
  llvm::StringMap<Tree> Trees;
  llvm::StringSet<> LinkedAsCuda;
  /// For each root, the paths by the Fortran modules that they define.
  llvm::StringMap<Tree> ModuleFiles;
  llvm::StringMap<bool> HoldsProgram, LibraryNamesApi;
  llvm::StringMap<std::string> RealPaths;
  llvm::StringMap<llvm::StringRef> SystemHeaders;
};

} // namespace cudatidy

#endif
