#include "run/Run.h"
#include "run/Checking.h"
#include "run/Coverage.h"
#include "run/HeaderFilter.h"
#include "run/NoLint.h"
#include "run/Reading.h"
#include "run/Status.h"
#include "support/Paths.h"

using namespace llvm;

namespace cudatidy {
namespace {

class Session {
public:
  Session(Project &Sources, std::vector<Task> Tasks)
      : Sources(Sources), Asked(Sources.Asked), Tasks(std::move(Tasks)),
        Store(Asked.CacheFolder, Asked.CacheBytes), Parser(Asked, Store, Room) {
  }

  Expected<Results> run() {
    Reader Parses(Sources, Parser, Reports);
    Parses.readAll(Tasks);
    Expected<Checked> Found = checkAll(
        Parses.modules(/*Guessed=*/false), Parses.modules(/*Guessed=*/true),
        Sources.Configuration, Asked, Store, Room);
    Store.prune();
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
    for (SourceFile &File : Found->Texts)
      Out.Texts.try_emplace(File.Path, std::move(File.Text));
    Out.Coverage =
        measureCoverage(Tasks, Parses.Readings, *Found, Sources.Tools,
                        [&](StringRef Path) { return isWatched(Path); });
    keepShown(std::move(Found->Findings));
    Out.Parses = Parser.Parses;
    Out.CacheHits = Parser.CacheHits;
    return std::move(Out);
  }

private:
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
    StringSet<> Covered;
    for (const Task &File : Tasks)
      if (!File.IsContext)
        for (const Source *Read : File.Reads.Files)
          Covered.insert(Read->Path);
    bool HasContext = any_of(Tasks, [](const Task &T) { return T.IsContext; });
    auto IsShown = [&](const Finding &Found) {
      const std::string &Path = Found.At.Path;
      if (HasContext && !Covered.contains(Path) &&
          none_of(Found.Notes,
                  [&](const Note &N) { return Covered.contains(N.At.Path); }))
        return false;
      return passesHeaderFilter(Found, Tasks, Sources.Configuration) &&
             !Excluded.covers(Path, false) &&
             none_of(ArrayRef<const Place *>{&Found.At, &Found.InWrapper.At},
                     [&](const Place *At) {
                       return isSuppressed(Out.textOf(At->Path), At->Offset,
                                           Found.Check);
                     });
    };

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
  Cache Store;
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
  Expected<std::vector<Task>> Tasks = plan(Sources);
  if (!Tasks)
    return Tasks.takeError();
  return Session(Sources, std::move(*Tasks)).run();
}

} // namespace cudatidy
