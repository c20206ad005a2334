#include "run/Run.h"
#include "run/Checking.h"
#include "run/Coverage.h"
#include "run/HeaderFilter.h"
#include "run/LinkIndex.h"
#include "run/NoLint.h"
#include "run/Reading.h"
#include "run/Status.h"
#include "support/Paths.h"

using namespace llvm;

namespace cudatidy {
namespace {

class Session {
public:
  Session(Project &Sources, Cache &Store, std::vector<Task> Tasks)
      : Sources(Sources), Asked(Sources.Asked), Tasks(std::move(Tasks)),
        Store(Store), Parser(Asked, Store, Room) {}

  Expected<Results> run() {
    Reader Parses(Sources, Parser, Reports);
    NeighbourFinder Finder(Sources, Excluded);
    const Surroundings Around =
        surround(Tasks, Sources, Finder, Excluded, Store);
    Parses.readAll(Tasks);
    Parses.readNeighbours(Around);
    Out.Neighbours = Parses.Neighbours.size();
    keepLinks(Parses.Readings);
    Expected<Checked> Found = checkAll(
        Parses.modules(/*Guessed=*/false), Parses.modules(/*Guessed=*/true),
        Sources.Configuration, Asked, Store, Room);
    if (!Found)
      return Found.takeError();
    for (const auto &[Path, Cause] : Found->Failures)
      addReason(Reports[Path], FileReport::Failed, "the analysis " + Cause);
    for (const auto &[Path, Cause] : Found->Unfinished)
      addReason(Reports[Path], FileReport::Partial,
                "the analysis did not follow every value: " + Cause);
    errs() << Found->Dump;
    for (const Task &File : Tasks)
      if (!File.IsContext)
        Out.Files.emplace_back(std::move(Reports[File.File.Path])).Path =
            File.File.Path;
    for (auto &[Path, Text] : Found->Texts)
      Out.Texts.try_emplace(Path, std::move(Text));
    Out.Coverage =
        measureCoverage(Tasks, Parses.Readings, *Found, Sources.Tools,
                        [&](StringRef Path) { return isWatched(Path); });
    keepShown(std::move(Found->Findings));
    Out.Parses = Parser.Parses;
    Out.CacheHits = Parser.CacheHits;
    return std::move(Out);
  }

private:
  /// A run on a few named files does not know their whole programs.
  void keepLinks(const std::deque<Reading> &Readings) {
    std::vector<const ir::Outline *> Outlines;
    for (const Reading &Each : Readings)
      if (Each.Role == Reading::First && Each.Host.hasModule() &&
          (!Each.File->File.Named || Asked.Paths.empty()))
        Outlines.push_back(&Each.Host.Links);
    std::vector<std::string> Scope;
    transform(Asked.Paths, std::back_inserter(Scope), realPath);
    if (none_of(Tasks, [](const Task &File) { return File.IsContext; }))
      indexLinks(Outlines, Scope, Store);
  }

  /// Whether a finding in the file would be shown.
  bool isWatched(StringRef Path) {
    Finding Any;
    Any.At.Path = Path.str();
    Expected<const Config &> Rules = Sources.Configuration.forFile(Path);
    if (!Rules)
      return errorToBool(Rules.takeError());
    return !Rules->Enabled.empty() && !Excluded.covers(Path, false) &&
           passesHeaderFilter(Any, Tasks, Sources.Configuration);
  }

  void keepShown(std::vector<Finding> Findings) {
    StringSet<> Covered, Cited;
    for (const Task &File : Tasks)
      if (!File.IsContext)
        for (const Source *Read : File.Reads.Files) {
          Covered.insert(Read->Path);
          // A neighbour's own faults pass through the headers that it shares.
          if (!Out.Neighbours || Read == &File.source())
            Cited.insert(Read->Path);
        }
    bool HasContext = Out.Neighbours ||
                      any_of(Tasks, [](const Task &T) { return T.IsContext; });
    auto IsShown = [&](const Finding &Found) {
      const std::string &Path = Found.At.Path;
      if (HasContext && !Covered.contains(Path) &&
          none_of(Found.Notes,
                  [&](const Note &N) { return Cited.contains(N.At.Path); }))
        return false;
      return passesHeaderFilter(Found, Tasks, Sources.Configuration) &&
             !Excluded.covers(Path, false) &&
             none_of(ArrayRef<const Place *>{&Found.At, &Found.InWrapper.At},
                     [&](const Place *At) {
                       return isSuppressed(Out.textOf(At->Path), At->Offset,
                                           Found.Check);
                     });
    };

    if (Out.Neighbours)
      dropFixesOfNeighbours(Findings);

    auto Key = [](const Finding &F) {
      return std::tie(F.At.Path, F.At.Offset, F.Check);
    };
    stable_sort(Findings, [&](const Finding &A, const Finding &B) {
      return Key(A) < Key(B);
    });
    for (Finding &Found : Findings)
      if (Out.Findings.empty() || Key(Out.Findings.back()) != Key(Found)) {
        if (IsShown(Found))
          Out.Findings.push_back(std::move(Found));
      } else if (!sameEdits(Out.Findings.back(), Found)) {
        // Two programs share this code, and need different fixes.
        Out.Findings.back().Fix.clear();
      }
  }

  /// Nobody asked for those files to be changed.
  void dropFixesOfNeighbours(std::vector<Finding> &Findings) const {
    StringSet<> Ours;
    for (const Task &File : Tasks)
      for (const Source *Read : File.Reads.Files)
        Ours.insert(Read->Path);
    for (Finding &Found : Findings)
      if (!all_of(Found.Fix, [&](const Edit &Each) {
            return Ours.contains(Each.At.Path);
          }))
        Found.Fix.clear();
  }

  static bool sameEdits(const Finding &A, const Finding &B) {
    return std::equal(A.Fix.begin(), A.Fix.end(), B.Fix.begin(), B.Fix.end(),
                      [](const Edit &X, const Edit &Y) {
                        return X.At.Offset == Y.At.Offset && X.Text == Y.Text;
                      });
  }

  Project &Sources;
  const Options &Asked;
  std::vector<Task> Tasks;
  IgnoreRules Excluded = exclusions(Asked.Excludes, Asked.Paths);
  Cache &Store;
  Shelf Room;
  Parsing Parser;
  Results Out;
  StringMap<FileReport> Reports;
};

} // namespace

Expected<Results> run(const Options &Asked) {
  Expected<Toolchain> Tools = Toolchain::find(Asked.CudaPath);
  if (!Tools)
    return Tools.takeError();
  Project Sources(Asked, std::move(*Tools));
  if (Error Bad = Sources.Configuration.validate())
    return Bad;
  Cache Store(Asked.CacheFolder, Asked.CacheBytes);
  Sources.Notes.open(
      Store, projectRoot(realPath(Asked.Paths.empty() ? "." : Asked.Paths[0])));
  Expected<std::vector<Task>> Tasks = plan(Sources);
  if (!Tasks)
    return Tasks.takeError();
  Expected<Results> Found = Session(Sources, Store, std::move(*Tasks)).run();
  Sources.Notes.save();
  Store.prune();
  return Found;
}

} // namespace cudatidy
