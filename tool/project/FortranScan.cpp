#include "project/FortranScan.h"
#include "project/Includes.h"
#include "project/Walk.h"
#include "support/Lines.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cudatidy {

// Kinds and interfaces lie near; a large program's other modules only cost
// time.
static constexpr size_t MaxModulesFollowed = 48;

Scan scanFortran(StringRef Text, StringRef Path) {
  static const Regex Use("^use( *,[a-z_ ]*::| *::| ) *([a-z0-9_]+)");
  static const Regex Module("^module +([a-z0-9_]+) *($|[!;])");
  static const Regex Include("^include *['\"]([^'\"]+)", Regex::IgnoreCase);
  static const Regex Device("(,|attributes *\\() *device");
  std::string Directives;
  std::vector<std::string> Used, Defined;
  bool UsesGpu = Path.ends_with_insensitive(".cuf");
  std::string Lines = withLineFeeds(Text);
  for (StringRef Line : split(Lines, '\n')) {
    Line = Line.trim();
    if (Line.starts_with("#"))
      Directives += Line;
    if (Line.consume_front_insensitive("!@cuf"))
      Line = Line.ltrim();
    std::string Lower = Line.lower();
    StringRef Code = StringRef(Lower).split('!').first;
    UsesGpu |= any_of(std::array{"cuda", "cumem", "cublas", "hipm"},
                      [&](StringRef Word) { return Code.contains(Word); }) ||
               (Code.contains("device") && Device.match(Code));
    SmallVector<StringRef, 3> Parts;
    if (Code.starts_with("use") && Use.match(Lower, &Parts))
      Used.push_back(Parts[2].str());
    else if (Code.starts_with("module") && Module.match(Lower, &Parts))
      Defined.push_back(Parts[1].str());
    else if (Code.starts_with("include") && Include.match(Line, &Parts))
      Directives += ("#include \"" + Parts[1] + "\"").str();
    // Each directive keeps its line.
    Directives += '\n';
  }
  Scan AsC = scanSource(Directives, /*IsC=*/true), Result;
  Result.Includes = std::move(AsC.Includes);
  Result.Lines = std::move(AsC.Lines);
  if (!Result.Lines.all().empty())
    Result.Words = scanSource(Lines).Words;
  Result.TestedSwitches = std::move(AsC.TestedSwitches);
  Result.DefinedSwitches = std::move(AsC.DefinedSwitches);
  Result.UsedModules = std::move(Used);
  Result.DefinedModules = std::move(Defined);
  if (UsesGpu)
    Result.Features = MayHoldFinding | NamesCopy;
  return Result;
}

void IncludeFinder::followModules(Closure &Result, StringRef Root) {
  auto [Index, IsNew] = ModuleFiles.try_emplace(Root);
  if (IsNew)
    for (const auto &Named : treeAt(Root))
      for (const std::string &Path : Named.second)
        if (languageOf(Path) == Language::Fortran)
          for (const std::string &Name :
               source(realPath(Path)).Shows.DefinedModules)
            Index->second[Name].push_back(realPath(Path));

  std::vector<const Source *> Users = Result.Files;
  StringRef Main = Users[0]->Path;
  StringSet<> Seen;
  // The vendor's module is known, whatever stands in for it in other builds.
  Seen.insert("cudafor");
  for (size_t Next = 0; Next < std::min(Users.size(), MaxModulesFollowed);
       ++Next)
    for (const std::string &Name : Users[Next]->Shows.UsedModules) {
      if (!Seen.insert(Name).second)
        continue;
      // Of several that are as near, any may be the one that is built.
      StringRef Nearest;
      int Best = -1;
      for (const std::string &Path : Index->second[Name]) {
        int Depth = Path == Main ? INT_MAX : int(sharedDepth(Path, Main));
        if (Depth >= Best && Path != Nearest)
          Nearest = Depth > Best ? StringRef(Path) : StringRef();
        Best = std::max(Best, Depth);
      }
      if (Nearest.empty() || Nearest == Main)
        continue;
      Result.Inferred.push_back({"module " + Name, false, Nearest.str(), ""});
      Users.push_back(&source(Nearest));
      // A module may bind the runtime under any names.
      Result.Features |= Users.back()->Shows.Features & MayHoldFinding;
    }
}

} // namespace cudatidy
