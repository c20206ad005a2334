#include "run/Run.h"
#include "run/Checking.h"
#include "run/NoLint.h"
#include "run/Parsing.h"
#include "run/Status.h"
#include "support/Paths.h"
#include "llvm/ADT/DenseSet.h"

using namespace llvm;

namespace cudatidy {
namespace {

/// The host side takes the branches for old GPUs, so this takes those for new.
constexpr unsigned DeviceArchitecture = 900;

class Session {
public:
  Session(Project &Sources, std::vector<Task> Tasks)
      : Sources(Sources), Asked(Sources.Asked), Tasks(std::move(Tasks)),
        Store(Asked.CacheFolder, Asked.CacheBytes), Parser(Asked, Store, Room) {
  }

  Expected<Results> run() {
    parseAll();
    Expected<Checked> Found =
        checkAll(Loaded, Sources.Configuration, Asked, Store, Room);
    Store.prune();
    if (!Found)
      return Found.takeError();
    for (const auto &[Path, Cause] : Found->Failures)
      addReason(Reports[Path], FileReport::Failed, "the analysis " + Cause);
    for (const std::string &Path : Found->Unfinished)
      addReason(Reports[Path], FileReport::Partial,
                "the analysis stopped before it had followed every value");
    for (const Task &File : Tasks)
      if (!File.IsContext)
        Out.Files.emplace_back(std::move(Reports[File.File.Path])).Path =
            File.File.Path;
    Out.Modules = std::move(Found->Modules);
    for (SourceFile &File : Found->Texts)
      Out.Texts.try_emplace(File.Path, std::move(File.Text));
    keepShown(std::move(Found->Findings));
    Out.Parses = Parser.Parses;
    Out.CacheHits = Parser.CacheHits;
    return std::move(Out);
  }

private:
  /// Includers go first; what they did not read is then parsed alone.
  void parseAll() {
    std::vector<const Task *> Waiting;
    for (const Task &File : Tasks)
      if (!File.source().Problem.empty())
        addReason(Reports[File.File.Path], FileReport::Failed,
                  File.source().Problem);
      else if (File.Needed && (File.Lang != Language::Fortran ||
                               File.Reads.Features & MayHoldFinding))
        Waiting.push_back(&File);

    while (!Waiting.empty()) {
      DenseSet<const Source *> Included;
      for (const Task *File : Waiting)
        Included.insert(File->Reads.Files.begin() + 1, File->Reads.Files.end());
      auto Later = std::stable_partition(
          Waiting.begin(), Waiting.end(), [&](const Task *File) {
            return !File->IsIncluded || !Included.contains(&File->source());
          });
      // Files that include each other are all that is left.
      if (Later == Waiting.begin())
        Later = Waiting.end();
      parse(ArrayRef(Waiting).take_front(Later - Waiting.begin()));
      Waiting.erase(Waiting.begin(), Later);
      erase_if(Waiting, [&](const Task *File) { return wasRead(*File); });
    }
  }

  /// An included file is whole if any of its includers read it without error.
  bool wasRead(const Task &File) {
    auto Found = ReadBy.find(File.File.Path);
    if (Found == ReadBy.end())
      return false;
    if (!ReadWhole.contains(File.File.Path))
      addReason(Reports[File.File.Path], FileReport::Partial,
                "parse errors where " + displayPath(Found->second) +
                    " includes it");
    return true;
  }

  /// Tries other ways while errors suggest them, and keeps the best.
  std::vector<Shelved> parseHostSides(ArrayRef<const Task *> Files,
                                      std::vector<Job> &Best) {
    for (const Task *File : Files)
      Best.push_back(Sources.jobFor(*File));
    std::vector<Shelved> Results = Parser.run(Best);
    std::vector<Job> Retries;
    std::vector<size_t> Owners;
    auto Consider = [&](size_t Owner, const Job &Tried, const Parsed &Result) {
      if (std::optional<Job> Next =
              Sources.retry(*Files[Owner], Tried, Result)) {
        Retries.push_back(std::move(*Next));
        Owners.push_back(Owner);
      }
    };
    for (size_t I = 0; I < Files.size(); ++I)
      Consider(I, Best[I], Results[I]);
    while (!Retries.empty()) {
      std::vector<Job> Jobs = std::exchange(Retries, {});
      std::vector<size_t> For = std::exchange(Owners, {});
      std::vector<Shelved> Answers = Parser.run(Jobs);
      for (auto [Owner, Tried, Result] : zip(For, Jobs, Answers)) {
        Consider(Owner, Tried, Result);
        if (Result.hasModule() &&
            Result.ErrorCount < Results[Owner].ErrorCount) {
          Best[Owner] = Tried;
          Results[Owner] = std::move(Result);
        }
      }
    }
    return Results;
  }

  void parse(ArrayRef<const Task *> Files) {
    std::vector<Job> Jobs, DeviceJobs;
    std::vector<Shelved> Hosts = parseHostSides(Files, Jobs);
    std::vector<size_t> DeviceOwners;
    for (auto [File, Work, Result] : zip(Files, Jobs, Hosts)) {
      Reports[Work.Path] = reportOf(*File, Result);
      if (!Result.hasModule())
        continue;
      noteReads(Work.Path, Result);
      if (Result.TestsArchitecture) {
        DeviceJobs.emplace_back(Work).Architecture = DeviceArchitecture;
        DeviceOwners.push_back(Loaded.size());
      }
      Loaded.push_back({std::move(Result), {}});
    }

    std::vector<Shelved> Devices = Parser.run(DeviceJobs);
    for (auto [Owner, Work, Result] : zip(DeviceOwners, DeviceJobs, Devices)) {
      FileReport &Report = Reports[Work.Path];
      if (!Result.Errors.empty() && Report.Status == FileReport::Analysed) {
        addReason(Report, FileReport::Partial,
                  "on the device side, " + describe(Result.Errors.front()));
        Report.Errors = Result.Errors;
      }
      if (Result.hasModule() && Result.Hash != Loaded[Owner].Host.Hash) {
        noteReads(Work.Path, Result);
        Loaded[Owner].Device = std::move(Result);
      }
    }
  }

  void noteReads(const std::string &Path, const Parsed &Result) {
    for (const std::string &Read : Result.UserFiles) {
      ReadBy.try_emplace(Read, Path);
      if (!is_contained(Result.FilesWithErrors, Read))
        ReadWhole.insert(Read);
    }
  }

  void keepShown(std::vector<Finding> Findings) {
    StringSet<> Named, Covered;
    for (const Task &File : Tasks) {
      if (File.File.Named)
        Named.insert(File.File.Path);
      if (!File.IsContext)
        for (const Source *Read : File.Reads.Files)
          Covered.insert(Read->Path);
    }
    bool HasContext = any_of(Tasks, [](const Task &T) { return T.IsContext; });
    IgnoreRules Excluded = exclusions(Asked.Excludes, Asked.Paths);
    auto IsShown = [&](const Finding &Found) {
      const std::string &Path = Found.At.Path;
      if (HasContext && !Covered.contains(Path) &&
          none_of(Found.Notes,
                  [&](const Note &N) { return Covered.contains(N.At.Path); }))
        return false;
      // Checking has read the configuration of each file in a module.
      if (isHeader(Path) && !Named.contains(Path) &&
          !cantFail(Sources.Configuration.forFile(Path)).showsHeader(Path))
        return false;
      return !Excluded.covers(Path, false) &&
             !isSuppressed(Out.textOf(Path), Found.At.Offset, Found.Check);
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
  Cache Store;
  Shelf Room;
  Parsing Parser;
  Results Out;
  std::vector<Sides> Loaded;
  StringMap<FileReport> Reports;
  /// For each file that a parse read, the first main file that did.
  StringMap<std::string> ReadBy;
  StringSet<> ReadWhole;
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
