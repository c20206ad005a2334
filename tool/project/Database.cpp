#include "project/Database.h"
#include "project/Walk.h"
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
    New.NamedCu = StringRef(New.File).ends_with(".cu");
    New.Exists = sys::fs::exists(New.File);
    if (New.Exists)
      New.File = realPath(New.File);
    Result.ByName[sys::path::filename(New.File).lower()].push_back(
        Result.Entries.size());
    Result.Entries.push_back(std::move(New));
  }
  Result.disownOriginals();
  return Result;
}

std::string Database::home() const {
  std::string Folder = realPath(sys::path::parent_path(Path));
  StringRef Checkout = checkoutOf(Folder);
  return Checkout.empty() ? projectRoot(Folder) : Checkout.str();
}

void Database::disownOriginals() {
  std::string Home = home(), Folder = realPath(sys::path::parent_path(Path));
  std::string Place = joinPath(Folder, sys::path::filename(Path));
  // A link to a database elsewhere is no copy.
  if (realPath(Place) != Place)
    return;
  Place.erase(0, Home.size());
  for (Entry &Each : Entries)
    for (StringRef Old = sys::path::parent_path(Each.File);
         Each.Exists && Old.size() > 1 && !isWithin(Each.File, Home);
         Old = sys::path::parent_path(Old))
      Each.Exists = !sys::fs::exists(Old + Place) ||
                    !sys::fs::exists(Home + Each.File.substr(Old.size()));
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

std::vector<std::string> Database::strays() const {
  std::vector<std::string> Files;
  for (const Entry &Each : Entries)
    if (!Each.Exists && !is_contained(Files, Each.File))
      Files.push_back(Each.File);
  return Files;
}

Flags flagsOfCommand(ArrayRef<std::string> Command, StringRef Folder,
                     Move Roots) {
  Flags Result = translateCommand(Command, Folder, Roots);
  // Today's toolkit headers need C++17, and older code parses under it.
  for (StringRef Old : {"++98", "++03", "++0x", "++11", "++1y", "++14"})
    if (StringRef(Result.Standard).ends_with(Old))
      Result.Standard.clear();
  return Result;
}

Flags Database::flagsOf(const Entry &From, Move Roots) {
  Flags Result = flagsOfCommand(
      From.Words.empty() ? splitCommand(From.Line, isWindowsPath(From.Folder))
                         : From.Words,
      From.Folder, Roots);
  if (From.NamedCu && !Result.Lang && !StringRef(From.File).ends_with(".cu"))
    Result.Lang = Language::Cuda;
  return Result;
}

size_t sharedTail(StringRef A, StringRef B) {
  size_t Length = 0;
  for (size_t I = 1; I <= std::min(A.size(), B.size()) &&
                     toLower(A[A.size() - I]) == toLower(B[B.size() - I]);
       ++I)
    if (A[A.size() - I] == '/')
      Length = I;
  return Length;
}

std::vector<Flags> Database::find(StringRef File) const {
  auto Named = ByName.find(sys::path::filename(File).lower());
  if (Named == ByName.end())
    return {};
  auto Fit = [&](const Entry &Each) -> size_t {
    if (Each.File == File)
      return SIZE_MAX;
    return Each.Exists ? 0 : sharedTail(Each.File, File);
  };
  size_t Best = 1;
  for (size_t Index : Named->second)
    Best = std::max(Best, Fit(Entries[Index]));
  std::vector<Flags> Found;
  for (size_t Index : Named->second) {
    const Entry &Each = Entries[Index];
    if (Each.File == File)
      Found.push_back(flagsOf(Each));
    else if (Fit(Each) == Best)
      Found.push_back(flagsOf(
          Each, {StringRef(Each.File).drop_back(Best), File.drop_back(Best)}));
  }
  return Found;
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
  Result.Refused.clear();
  return Result;
}

} // namespace cudatidy
