#include "project/Walk.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <map>

using namespace llvm;

namespace cudatidy {

static bool endsInOneOf(StringRef Path, ArrayRef<StringRef> Endings) {
  return is_contained(Endings, sys::path::extension(Path).lower());
}

bool isHeader(StringRef Path) {
  return endsInOneOf(Path, {".h", ".hh", ".hpp", ".hxx", ".h++", ".cuh", ".hcu",
                            ".inl", ".ipp", ".tpp", ".tcc", ".txx"});
}

std::optional<Language> languageOf(StringRef Path) {
  if (Path.ends_with(".c"))
    return Language::C;
  if (endsInOneOf(Path, {".cu"}) || isHeader(Path))
    return Language::Cuda;
  if (endsInOneOf(Path, {".cpp", ".cc", ".cxx", ".c++", ".c"}))
    return Language::Cxx;
  if (endsInOneOf(Path, {".hip"}))
    return Language::Hip;
  if (endsInOneOf(
          Path, {".cuf", ".f", ".for", ".f77", ".f90", ".f95", ".f03", ".f08"}))
    return Language::Fortran;
  return std::nullopt;
}

static bool has(StringRef Folder, StringRef Name) {
  return sys::fs::exists(joinPath(Folder, Name));
}

std::string projectRoot(StringRef Path) {
  StringRef Root =
      sys::fs::is_directory(Path) ? Path : sys::path::parent_path(Path);
  if (isInCheckout(Root))
    return checkoutOf(Root).str();

  // Otherwise go up for as long as the folders look like a project's. Those
  // just below the disk's root, such as /tmp and /usr, never do.
  std::string Here = absolutePath(".");
  unsigned Plain = 0;
  for (StringRef Up = sys::path::parent_path(Root);
       Up.count('/') > 1 && (Plain < 3 || isWithin(Up, Here)) &&
       !has(Up, ".git");
       Up = sys::path::parent_path(Up), ++Plain)
    if (Up == Here ||
        any_of(ArrayRef<StringRef>{"CMakeLists.txt", "Makefile", "meson.build",
                                   "setup.py", "compile_commands.json",
                                   "build/compile_commands.json", "include"},
               [&](StringRef Name) { return has(Up, Name); })) {
      Root = Up;
      Plain = 0;
    }
  return Root.str();
}

namespace {

class Walker {
public:
  Walker(const IgnoreRules &Excluded, size_t Most)
      : Excluded(Excluded), Most(Most) {}

  Error add(StringRef Given) {
    if (!sys::fs::exists(Given))
      return failure("'" + Given + "' does not exist");
    std::string Path = realPath(Given);
    bool IsFolder = sys::fs::is_directory(Path);
    if (Excluded.covers(absolutePath(Given), IsFolder))
      return Error::success();
    auto [Known, IsNew] =
        Roots.try_emplace(IsFolder ? Path : sys::path::parent_path(Path));
    if (IsNew)
      Known->second = projectRoot(Path);
    Root = Known->second;
    if (IsFolder)
      return walk(Path, FolderView::of(Path));
    if (!languageOf(Path))
      return failure("'" + Given +
                     "' is not a CUDA, HIP, C, C++ or Fortran source, going "
                     "by its ending");
    Found.insert_or_assign(Path, Input{Path, Root, true});
    return Error::success();
  }

  std::map<std::string, Input> Found;

private:
  Error walk(StringRef Folder, const FolderView &View) {
    if (!Visited.insert(realPath(Folder)).second)
      return Error::success();
    if (Visited.size() + Found.size() > Most)
      return failure("the tree is too large");
    auto Entries = listFolder(Folder);
    if (!Entries)
      return Entries.takeError();
    for (const FolderEntry &Entry : *Entries) {
      if ((!Entry.IsFolder && !languageOf(Entry.Path)) ||
          Excluded.ignores(Entry.Path, Entry.IsFolder) ||
          View.ignores(Entry.Path, Entry.IsFolder))
        continue;
      std::string Real = realPath(Entry.Path);
      if (!Entry.IsFolder) {
        if (languageOf(Real))
          Found.try_emplace(Real, Input{Real, Root, false});
        continue;
      }
      // CMake keeps its compiler probes in CMakeFiles; a link that leads
      // upwards would bring in what was not asked for.
      if (sys::path::filename(Entry.Path) == "CMakeFiles" ||
          (Entry.IsLink && isWithin(realPath(Folder), Real)))
        continue;
      if (Error Failed = walk(Entry.Path, View.enter(Entry.Path)))
        return Failed;
    }
    return Error::success();
  }

  const IgnoreRules &Excluded;
  size_t Most;
  std::string Root;
  StringMap<std::string> Roots;
  StringSet<> Visited;
};

} // namespace

Expected<std::vector<Input>> findInputs(ArrayRef<std::string> Paths,
                                        const IgnoreRules &Excluded,
                                        size_t Most) {
  Walker Search(Excluded, Most);
  for (const std::string &Path : Paths)
    if (Error Failed = Search.add(Path))
      return Failed;
  std::vector<Input> Inputs;
  append_range(Inputs, make_second_range(Search.Found));
  return Inputs;
}

/// In a .gitignore, `./a` and `a//b` match nothing. On a command line they are
/// what a shell completes.
static std::string withoutDots(StringRef Pattern) {
  StringRef Sign = Pattern.consume_front("!") ? "!" : "";
  SmallString<128> Path = Pattern;
  sys::path::remove_dots(Path);
  return (Twine(Sign) + (Pattern.starts_with("./") ? "/" : "") + Path +
          (Pattern.ends_with("/") ? "/" : ""))
      .str();
}

IgnoreRules exclusions(ArrayRef<std::string> Patterns,
                       ArrayRef<std::string> Paths) {
  IgnoreRules Rules;
  if (Patterns.empty())
    return Rules;
  StringSet<> Folders = {absolutePath(".")};
  for (const std::string &Path : Paths)
    if (sys::fs::is_directory(Path))
      Folders.insert(realPath(Path));
    else if (!isWithin(realPath(Path), absolutePath(".")))
      Folders.insert(projectRoot(realPath(Path)));
  for (const std::string &Pattern : Patterns) {
    for (StringRef Folder : Folders.keys())
      Rules.add(withoutDots(Pattern), Folder);
    if (sys::path::is_absolute(Pattern) || StringRef(Pattern).starts_with(".."))
      Rules.add(realPath(Pattern), "/");
  }
  return Rules;
}

} // namespace cudatidy
