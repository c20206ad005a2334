#include "project/Includes.h"
#include "parse/Dialect.h"
#include "project/FortranScan.h"
#include "project/Walk.h"
#include "support/Paths.h"
#include "support/Text.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <deque>

using namespace llvm;

namespace cudatidy {

/// Keeps a file that lies loose in a huge folder from costing minutes.
static constexpr size_t MaxTreeEntries = 300000;

const Source &IncludeFinder::source(StringRef Path) {
  auto [It, IsNew] = Sources.try_emplace(Path);
  Source &File = It->second;
  if (!IsNew)
    return File;
  File.Path = Path.str();
  Expected<SourceText> Read = readSource(Path);
  if (!Read) {
    File.Problem = toString(Read.takeError());
    return File;
  }
  File.TextHash = hashOf(Read->Text);
  File.Shows =
      Notes.recall(hashAll(StringRef("scan"), Path), File.TextHash, [&] {
        if (isTemplate(Path))
          adaptTemplate(Read->Text);
        return languageOf(Path) == Language::Fortran
                   ? scanFortran(Read->Text, Path)
                   : scanSource(Read->Text, languageOf(Path) == Language::C);
      });
  return File;
}

const IncludeFinder::Tree &IncludeFinder::treeAt(StringRef Root) {
  auto [It, IsNew] = Trees.try_emplace(Root);
  if (!IsNew)
    return It->second;
  // Ignored folders count: generated headers are in them.
  std::deque<std::string> Folders = {Root.str()};
  for (size_t Seen = 0; !Folders.empty() && Seen < MaxTreeEntries;
       Folders.pop_front())
    for (FolderEntry &Entry : tryListFolder(Folders.front())) {
      ++Seen;
      if (Entry.IsLink && StringRef(Entry.Path).ends_with(".cu"))
        LinkedAsCuda.insert(realPath(Entry.Path));
      if (!Entry.IsFolder)
        It->second[sys::path::filename(Entry.Path).lower()].push_back(
            Entry.Path);
      else if (!Entry.IsLink)
        Folders.push_back(std::move(Entry.Path));
    }
  return It->second;
}

bool IncludeFinder::isLinkedAsCuda(StringRef Path, StringRef Root) {
  treeAt(Root);
  return LinkedAsCuda.contains(Path);
}

bool IncludeFinder::holdsProgram(StringRef Folder) {
  auto [It, IsNew] = HoldsProgram.try_emplace(Folder);
  if (IsNew)
    It->second = any_of(tryListFolder(Folder), [&](const FolderEntry &Entry) {
      return languageOf(Entry.Path) && !isHeader(Entry.Path) &&
             source(realPath(Entry.Path)).Shows.Features & DefinesMain;
    });
  return It->second;
}

StringRef IncludeFinder::realFile(StringRef Path) {
  auto [It, IsNew] = RealPaths.try_emplace(Path);
  if (IsNew && sys::fs::is_regular_file(Path))
    It->second = realPath(Path);
  return It->second;
}

StringRef IncludeFinder::search(ArrayRef<std::string> Folders, StringRef Name) {
  for (const std::string &Folder : Folders) {
    std::string Path =
        sys::path::is_absolute(Name) ? Name.str() : joinPath(Folder, Name);
    if (StringRef Found = realFile(Path); !Found.empty())
      return Found;
  }
  return "";
}

/// Whether a folder between \p Near and the \p Header that it includes as
/// \p Tail is named for another system, as in compat/curl-for-windows/include.
static bool isForOtherPlatform(StringRef Header, StringRef Tail,
                               StringRef Near) {
  static const Regex Platform(
      "(^|[^a-z0-9])(win(32|64|ce|dows)?|msvc[0-9]*|vs20[0-9]+|mingw(32|64)?|"
      "cygwin|darwin|mac(os)?x?|osx|ios|android)([^a-z0-9]|$)",
      Regex::IgnoreCase);
  StringRef Folder = Header.ends_with_insensitive(Tail)
                         ? Header.drop_back(Tail.size())
                         : sys::path::parent_path(Header);
  for (; !isWithin(Near, Folder); Folder = sys::path::parent_path(Folder))
    if (Platform.match(sys::path::filename(Folder)))
      return true;
  return false;
}

/// Whether \p Header cannot be read without Windows.
static bool needsWindows(const Scan &Header) {
  return any_of(Header.Includes,
                [&](const Scan::Include &Each) {
                  return is_contained({"windows.h", "winsock2.h", "io.h"},
                                      StringRef(Each.Name).lower());
                }) ||
         any_of(Header.Lines.all(), [&](const Directive &Each) {
           return Each.Kind == Directive::Error && Each.After != TopLevel &&
                  is_contained({"ifndef _MSC_VER", "ifndef _WIN32"},
                               Header.Lines[Each.After].Text);
         });
}

std::optional<InferredHeader>
IncludeFinder::infer(const Scan::Include &Wanted, StringRef From,
                     StringRef Main, StringRef Root, bool ExactOnly) {
  // Leading dots said where the header was from a folder that we do not know.
  std::string Tail = absolutePath(withForwardSlashes(Wanted.Name), "/");
  std::string Name = sys::path::filename(Tail).lower();
  const Tree &Files = treeAt(Root);

  std::vector<StringRef> Candidates;
  auto Collect = [&](const std::string &Key, auto Accepts) {
    auto Named = Files.find(Key);
    if (Candidates.empty() && Named != Files.end())
      for (StringRef Path : Named->second)
        if (Path != From && !realFile(Path).empty() && Accepts(Path) &&
            !isForOtherPlatform(Path, Tail, From))
          Candidates.push_back(Path);
  };
  Collect(Name, [&](StringRef Path) {
    // A port's copy of a header that this system has.
    return Path.ends_with(Tail) &&
           !(ExactOnly && needsWindows(source(realFile(Path)).Shows));
  });
  if (!ExactOnly) {
    Collect(Name,
            [&](StringRef Path) { return Path.ends_with_insensitive(Tail); });
    // The template that the build would have made the header from.
    for (const std::string &Template : templateNames(Name))
      Collect(Template, [](StringRef) { return true; });
  }
  if (Candidates.empty())
    return std::nullopt;

  auto Nearness = [&](StringRef Path) {
    // The headers beside another program's main() are that program's own.
    StringRef Folder = sys::path::parent_path(Path);
    bool Foreign = !isWithin(Main, Folder) &&
                   !isWithin(Folder, sys::path::parent_path(Main)) &&
                   holdsProgram(Folder);
    return std::tuple(!Foreign, sharedDepth(Path, From),
                      sharedDepth(Path, Main));
  };
  // `sort-hip` more likely borrows from `sort-cuda` than from `scan-cuda`.
  auto Likeness = [&](StringRef Path) {
    StringRef Same(Path.begin(), std::mismatch(Path.begin(), Path.end(),
                                               Main.begin(), Main.end())
                                         .first -
                                     Path.begin());
    return count_if(Same.rsplit('/').second,
                    [](char C) { return C == '-' || C == '_'; });
  };
  // The tree was read level by level, so among equals the shallowest is first.
  stable_sort(Candidates, [&](StringRef A, StringRef B) {
    return std::pair(Nearness(A), Likeness(A)) >
           std::pair(Nearness(B), Likeness(B));
  });
  InferredHeader Found{Wanted.Name, Wanted.Angled,
                       realFile(Candidates[0]).str(), ""};
  if (Candidates.size() > 1 &&
      Nearness(Candidates[0]) == Nearness(Candidates[1]) &&
      realFile(Candidates[1]) != Found.Path)
    Found.Rival = Candidates[1].str();
  return Found;
}

/// Of C or POSIX. A project's copy of one is for a system that lacks it.
static bool isStandardCHeader(StringRef Name) {
  static constexpr StringLiteral Stems =
      "assert complex ctype dirent dlfcn errno fcntl fenv float getopt "
      "inttypes "
      "libgen limits locale malloc math memory pthread sched semaphore signal "
      "stdarg stdbool stddef stdint stdio stdlib string strings time unistd";
  return Name.starts_with("sys/") ||
         (Name.consume_back(".h") && is_contained(split(Stems, ' '), Name));
}

StringRef IncludeFinder::resolve(const Scan::Include &Wanted, StringRef From,
                                 const Flags &Given, StringRef Root,
                                 Closure &Result) {
  StringRef Found;
  if (!Wanted.Angled)
    Found = search(sys::path::parent_path(From).str(), Wanted.Name);
  if (Found.empty() && !Wanted.Angled)
    Found = search(Given.QuotedFolders, Wanted.Name);
  if (Found.empty())
    Found = search(Given.Folders, Wanted.Name);
  if (!Found.empty())
    return Found;
  if (StringRef Library = search(Given.SystemFolders, Wanted.Name);
      !Library.empty()) {
    Result.Libraries.push_back(Library);
    return "";
  }

  for (const InferredHeader &Earlier : Result.Inferred)
    if (Earlier.Name == Wanted.Name && Earlier.Angled == Wanted.Angled)
      return source(Earlier.Path).Path;

  // "error.h" is the project's if it has one, though the system has one too.
  auto [Known, IsNew] = SystemHeaders.try_emplace(Wanted.Name);
  if (IsNew)
    Known->second = search(Tools.SystemFolders, Wanted.Name);
  StringRef InSystem = Known->second;
  std::optional<InferredHeader> Inferred;
  if (InSystem.empty() ||
      !(Wanted.Angled || isStandardCHeader(Wanted.Name) ||
        (Tools.Cuda && !search(Tools.Cuda->Include, Wanted.Name).empty())))
    Inferred = infer(Wanted, From, Result.Files[0]->Path, Root,
                     /*ExactOnly=*/!InSystem.empty());
  if (!Inferred) {
    if (InSystem.empty())
      Result.Missing.insert(Wanted.Name);
    if (!InSystem.empty() && Result.SystemHeaders.insert(Wanted.Name).second &&
        !isCompilersHeader(InSystem) && !isStandardCHeader(Wanted.Name))
      Result.Libraries.push_back(InSystem);
    return "";
  }
  Result.Inferred.push_back(*Inferred);
  return source(Inferred->Path).Path;
}

Closure IncludeFinder::follow(StringRef Path, const Flags &Given,
                              StringRef Root) {
  Closure Result;
  Result.Notes = &Notes;
  Result.Files = {&source(Path)};
  DenseMap<const Source *, unsigned> Numbers = {{Result.Files[0], 0}};
  auto Visit = [&](const Scan::Include &Wanted, unsigned From) {
    StringRef Found =
        resolve(Wanted, Result.Files[From]->Path, Given, Root, Result);
    if (Found.empty())
      return;
    auto [To, IsNew] = Numbers.try_emplace(&source(Found), Result.Files.size());
    if (IsNew)
      Result.Files.push_back(To->first);
    Result.Edges.push_back({From, Wanted.Line, To->second});
  };
  for (const std::string &Forced : Given.ForcedIncludes)
    Visit({Forced, false}, 0);
  for (size_t I = 0; I < Result.Files.size(); ++I) {
    const Source &File = *Result.Files[I];
    Result.Features |= File.Shows.Features;
    if (!File.Problem.empty())
      Result.Features |= MayHoldFinding;
    for (const Scan::Include &Wanted : File.Shows.Includes)
      Visit(Wanted, I);
  }
  if (languageOf(Path) == Language::Fortran)
    followModules(Result, Root);
  // A macro on the command line can spell an API name too.
  for (StringRef Macro : Given.Macros)
    Result.Features |=
        scanSource(Macro.split('=').second.str()).Features & MayHoldFinding;
  return Result;
}

/// The toolkit's and the language's own headers give a call no other name.
bool IncludeFinder::isCompilersHeader(StringRef Path) const {
  return Path.contains("/include/c++/") || Path.contains("/include/hip/") ||
         isWithin(Path, Tools.Resources) || isWithin(Path, Tools.Shared) ||
         (Tools.Cuda && Tools.Cuda->Include != "/usr/include" &&
          isWithin(Path, Tools.Cuda->Include));
}

bool IncludeFinder::libraryNamesApi(const Closure &Reads, const Flags &Given) {
  std::vector<std::string> Folders = Given.Folders;
  append_range(Folders, Given.SystemFolders);
  std::string Key = join(Folders, "\n");
  append_range(Folders, Tools.SystemFolders);
  auto NamesApiFrom = [&](StringRef Header) {
    SetVector<const Source *> Read;
    Read.insert(&source(Header));
    for (size_t I = 0; I < Read.size(); ++I) {
      const Source &File = *Read[I];
      if (File.Shows.Features & NamesApi)
        return true;
      for (const Scan::Include &Wanted : File.Shows.Includes) {
        StringRef Found;
        if (!Wanted.Angled)
          Found = search(sys::path::parent_path(File.Path).str(), Wanted.Name);
        if (Found.empty())
          Found = search(Folders, Wanted.Name);
        if (!Found.empty() && !isCompilersHeader(Found))
          Read.insert(&source(Found));
      }
    }
    return false;
  };
  return any_of(Reads.Libraries, [&](StringRef Header) {
    auto [Known, IsNew] = LibraryNamesApi.try_emplace(Key + Header.str());
    if (IsNew)
      Known->second = NamesApiFrom(Header);
    return Known->second;
  });
}

} // namespace cudatidy
