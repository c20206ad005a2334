#include "fix/Scope.h"
#include "project/Walk.h"
#include "support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy {

/// A database also lists what the build generated or fetched. Those files have
/// roots of their own, within the project's or beside it.
static std::set<std::string> rootsOfListedFiles(const Results &All) {
  std::set<std::string> Folders, Roots, Outermost;
  for (const FileReport &File : All.Files)
    if (Folders.emplace(sys::path::parent_path(File.Path)).second)
      Roots.insert(projectRoot(File.Path));
  for (const std::string &Root : Roots) {
    if (isWithin(absolutePath("."), Root))
      return {Root};
    if (none_of(Outermost, [&](StringRef Up) { return isWithin(Root, Up); }))
      Outermost.insert(Root);
  }
  return Outermost;
}

FixScope::FixScope(const Options &Asked, const Results &All)
    : Excluded(exclusions(Asked.Excludes, Asked.Paths)) {
  if (Asked.Paths.empty())
    Roots = rootsOfListedFiles(All);
  std::set<std::string> Folders;
  for (const std::string &Given : Asked.Paths) {
    if (sys::fs::is_directory(Given)) {
      Folders.insert(realPath(Given));
      continue;
    }
    // A shell's `*.cu` names links too, wherever they lead.
    std::string Folder = realPath(sys::path::parent_path(absolutePath(Given)));
    Named.insert(joinPath(Folder, sys::path::filename(Given)));
    Folders.insert(std::move(Folder));
  }
  for (const std::string &Folder : Folders)
    Roots.insert(projectRoot(Folder));
}

StringRef FixScope::objectionTo(StringRef Path) const {
  if (Excluded.covers(Path, false))
    return "--exclude leaves it out";
  if (Named.count(Path))
    return "";
  StringRef Objection = "it is outside the project";
  for (const std::string &Root : Roots) {
    if (!isWithin(Path, Root))
      continue;
    if (!FolderView::of(Root).ignoresBelow(Path, false))
      return "";
    Objection = "git ignores it";
  }
  return Objection;
}

} // namespace cudatidy
