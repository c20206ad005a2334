#include "project/Database.h"
#include "support/Paths.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy {

static constexpr StringLiteral FileName = "compile_commands.json";
static constexpr uint64_t MaxDatabaseBytes = 1 << 30;

static Error badDatabase(StringRef Path, const Twine &Cause) {
  return failure("cannot use the database '" + displayPath(Path) +
                 "': " + Cause +
                 "; write it again (cmake -DCMAKE_EXPORT_COMPILE_COMMANDS=ON), "
                 "or end the command with -- to use none");
}

Expected<Database> Database::load(StringRef Given) {
  std::string Path = absolutePath(Given);
  if (sys::fs::is_directory(Path))
    Path = joinPath(Path, FileName);
  Expected<std::string> Text = readText(Path, MaxDatabaseBytes);
  if (!Text)
    return badDatabase(Path, toString(Text.takeError()));
  return parse(*Text, Path);
}

bool nestsTooDeep(StringRef Json) {
  int Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Json.size() && Depth < 64; ++I)
    if (InString && Json[I] == '\\')
      ++I;
    else if (Json[I] == '"')
      InString = !InString;
    else if (!InString)
      Depth += (Json[I] == '[' || Json[I] == '{') -
               (Json[I] == ']' || Json[I] == '}');
  return Depth >= 64;
}

Expected<Database> Database::parse(StringRef Json, StringRef Path) {
  if (nestsTooDeep(Json))
    return badDatabase(Path, "it is not a list of commands");
  Expected<json::Value> Root =
      json::isUTF8(Json) ? json::parse(Json) : json::parse(json::fixUTF8(Json));
  if (!Root)
    return badDatabase(Path, "bad JSON at " + toString(Root.takeError()));
  if (!Root->getAsArray())
    return badDatabase(Path, "it is not a list of commands");

  Database Result;
  Result.Path = Path.str();
  for (const json::Value &Item : *Root->getAsArray()) {
    Entry New;
    json::Path::Root Where;
    json::ObjectMapper Fields(Item, Where);
    if (!Fields || !Fields.map("file", New.File) ||
        !Fields.mapOptional("directory", New.Folder) ||
        !Fields.mapOptional("command", New.Line) ||
        !Fields.mapOptional("arguments", New.Words) ||
        (New.Line.empty() && New.Words.empty()))
      return badDatabase(Path, "entry " + Twine(Result.Entries.size() + 1) +
                                   " lacks a file or a command");
    if (!isWindowsPath(New.Folder))
      New.Folder = absolutePath(New.Folder, sys::path::parent_path(Path));
    New.File = resolvePath(New.File, New.Folder);
    New.Exists = sys::fs::exists(New.File);
    if (New.Exists)
      New.File = realPath(New.File);
    Result.ByName[sys::path::filename(New.File).lower()].push_back(
        Result.Entries.size());
    Result.Entries.push_back(std::move(New));
  }
  return Result;
}

static std::string databaseIn(StringRef Folder) {
  std::string Path = joinPath(Folder, FileName);
  return sys::fs::exists(Path) ? Path : "";
}

/// Looks in build, cmake-build-debug, build/Release, out/build/x64 and the
/// like.
static std::string databaseBelow(StringRef Folder, unsigned Levels,
                                 bool InBuild) {
  for (const FolderEntry &Entry : tryListFolder(Folder)) {
    StringRef Name = sys::path::filename(Entry.Path);
    if (!Entry.IsFolder ||
        !(InBuild || Name.contains_insensitive("build") || Name == "out" ||
          sys::fs::exists(joinPath(Entry.Path, "CMakeCache.txt"))))
      continue;
    std::string Found = databaseIn(Entry.Path);
    if (Found.empty() && Levels > 1 &&
        !sys::fs::exists(joinPath(Entry.Path, "CMakeCache.txt")))
      Found = databaseBelow(Entry.Path, Levels - 1, true);
    if (!Found.empty())
      return Found;
  }
  return "";
}

std::string Database::locate(StringRef Folder) {
  std::string Found = databaseIn(Folder);
  return Found.empty() ? databaseBelow(Folder, 3, false) : Found;
}

std::vector<std::string> Database::files() const {
  std::vector<std::string> Files;
  for (const Entry &Each : Entries)
    if (Each.Exists)
      Files.push_back(Each.File);
  return Files;
}

Flags flagsOfCommand(ArrayRef<std::string> Command, StringRef Folder) {
  Flags Result = translateCommand(Command, Folder);
  // Today's toolkit headers need C++17, and older code parses under it.
  for (StringRef Old : {"++98", "++03", "++0x", "++11", "++1y", "++14"})
    if (StringRef(Result.Standard).ends_with(Old))
      Result.Standard.clear();
  return Result;
}

Flags Database::flagsOf(const Entry &From) {
  return flagsOfCommand(
      From.Words.empty() ? splitCommand(From.Line, isWindowsPath(From.Folder))
                         : From.Words,
      From.Folder);
}

/// The length of the whole components with which both paths end.
static size_t sharedTail(StringRef A, StringRef B) {
  size_t Length = 0;
  for (size_t I = 1; I <= std::min(A.size(), B.size()) &&
                     toLower(A[A.size() - I]) == toLower(B[B.size() - I]);
       ++I)
    if (A[A.size() - I] == '/')
      Length = I;
  return Length;
}

std::optional<Flags> Database::find(StringRef File) const {
  auto Named = ByName.find(sys::path::filename(File).lower());
  if (Named == ByName.end())
    return std::nullopt;
  const Entry *Moved = nullptr;
  size_t Tail = 0;
  for (size_t Index : Named->second) {
    const Entry &Each = Entries[Index];
    if (Each.File == File)
      return flagsOf(Each);
    if (size_t Length = sharedTail(Each.File, File);
        !Each.Exists && Length > Tail)
      std::tie(Moved, Tail) = std::pair(&Each, Length);
  }
  if (!Moved)
    return std::nullopt;

  Flags Result = flagsOf(*Moved);
  StringRef OldRoot = StringRef(Moved->File).drop_back(Tail);
  auto Rebase = [&](std::string &Path) {
    if (isWithin(Path, OldRoot) && !sys::fs::exists(Path))
      Path.replace(0, OldRoot.size(), File.drop_back(Tail).str());
  };
  for (auto *Paths :
       {&Result.QuotedFolders, &Result.Folders, &Result.SystemFolders})
    for_each(*Paths, Rebase);
  for (std::string &Header : Result.ForcedIncludes)
    if (isWindowsPath(Header) || sys::path::is_absolute(Header))
      Rebase(Header = resolvePath(Header, ""));
  return Result;
}

Flags Database::borrow(StringRef File) const {
  auto Likeness = [&](const Entry &Each) {
    return std::tuple(Each.Exists, sharedDepth(Each.File, File),
                      sys::path::extension(Each.File) ==
                          sys::path::extension(File));
  };
  auto Nearest = max_element(Entries, [&](const Entry &A, const Entry &B) {
    return Likeness(A) < Likeness(B);
  });
  if (Nearest == Entries.end() || !Nearest->Exists)
    return {};
  Flags Result = flagsOf(*Nearest);
  Result.Lang.reset();
  Result.ForcedIncludes.clear();
  Result.Others.clear();
  Result.Unread.clear();
  return Result;
}

} // namespace cudatidy
