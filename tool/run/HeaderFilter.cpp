#include "run/HeaderFilter.h"
#include "support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy {

/// The paths by which \p File may reach \p Header, with their dots and links.
static std::vector<std::string> namesOf(StringRef Header, const Task &File) {
  std::vector<std::string> Names = {Header.str()};
  for (const Source *Includer : File.Reads.Files)
    for (const Scan::Include &Wanted : Includer->Shows.Includes) {
      if (sys::path::filename(Wanted.Name) != sys::path::filename(Header))
        continue;
      std::vector<std::string> Folders;
      if (!Wanted.Angled) {
        Folders.emplace_back(sys::path::parent_path(Includer->Path));
        append_range(Folders, File.Given.QuotedFolders);
      }
      append_range(Folders, File.Given.Folders);
      auto First = find_if(Folders, [&](StringRef Folder) {
        return sys::fs::exists(joinPath(Folder, Wanted.Name));
      });
      if (First == Folders.end())
        continue;
      std::string Path = joinPath(*First, Wanted.Name);
      if (realPath(Path) == Header && !is_contained(Names, Path))
        Names.push_back(std::move(Path));
    }
  return Names;
}

static bool isHeaderShown(StringRef Header, ArrayRef<Task> Tasks,
                          Configs &Configuration) {
  // A run has read the configuration of each of its files by now.
  auto Shows = [&](StringRef Reader, ArrayRef<std::string> Names) {
    return cantFail(Configuration.forFile(Reader)).showsHeader(Names);
  };
  auto IsTheHeader = [&](const Source *Read) { return Read->Path == Header; };
  bool IsIncluded = false;
  for (const Task &File : Tasks) {
    if (File.File.Named && File.File.Path == Header)
      return true;
    if (isHeader(File.File.Path) || none_of(File.Reads.Files, IsTheHeader))
      continue;
    IsIncluded = true;
    if (Shows(File.File.Path, namesOf(Header, File)))
      return true;
  }
  return !IsIncluded && Shows(Header, Header.str());
}

bool passesHeaderFilter(const Finding &Found, ArrayRef<Task> Tasks,
                        Configs &Configuration) {
  auto IsShown = [&](const Place &At) {
    return !isHeader(At.Path) || isHeaderShown(At.Path, Tasks, Configuration);
  };
  return IsShown(Found.At) || any_of(Found.Notes, [&](const Note &Each) {
           return IsShown(Each.At);
         });
}

} // namespace cudatidy
