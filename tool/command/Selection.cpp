// What a run reports on: --diff, --baseline and --write-baseline.
#include "command/Command.h"
#include "project/Config.h"
#include "project/Walk.h"
#include "report/Formats.h"
#include "run/NoLint.h"
#include "select/Again.h"
#include "select/Baseline.h"
#include "select/Changes.h"
#include "support/Overlay.h"
#include "support/Paths.h"
#include "support/Warnings.h"
#include "llvm/Support/FileSystem.h"
#include <set>

using namespace llvm;

namespace cudatidy {
namespace {

const cl::cat Ours(flagCategory());

cl::opt<std::string>
    Diff("diff", cl::value_desc("ref"), Ours,
         cl::desc("Report only findings on lines changed since this git ref"));
cl::opt<std::string>
    BaselinePath("baseline", cl::value_desc("file"), Ours,
                 cl::desc("Leave out the findings that this file accepts"));
cl::opt<std::string> NewBaselinePath(
    "write-baseline", cl::value_desc("file"), Ours,
    cl::desc("Accept today's findings, by writing them to this file"));

/// An unset variable in a CI script must not pass for "no filter".
Error rejectEmptyValues() {
  for (const cl::opt<std::string> *Flag :
       {&Diff, &BaselinePath, &NewBaselinePath})
    if (Flag->getNumOccurrences() && Flag->empty())
      return failure("--" + Flag->ArgStr + " needs a " + Flag->ValueStr);
  return Error::success();
}

/// A run that covered no file has shown nothing to be clean.
Error rejectEmptySelection(const Options &Asked) {
  if (Asked.Excludes.empty())
    return Error::success();
  // The other shards may have all the files.
  if (Asked.ShardCount > 1) {
    Expected<std::vector<Input>> Inputs =
        findInputs(Asked.Paths, exclusions(Asked.Excludes, Asked.Paths));
    if (!Inputs || !Inputs->empty() || Asked.Paths.empty())
      return Inputs.takeError();
  }
  auto IsFolder = [](StringRef Path) { return sys::fs::is_directory(Path); };
  if (Asked.Paths.empty() || any_of(Asked.Paths, IsFolder))
    return failure("no source is left to check, after --exclude");
  // A commit hook is handed the staged files, whichever they are.
  warnOnce("--exclude leaves out each file that was named");
  return Error::success();
}

void warnIfNoCheckIsOn(const Results &All, const Options &Asked) {
  Configs Configuration(Asked);
  auto HasNone = [&](const FileReport &File) {
    // The run has read the same.
    return cantFail(Configuration.forFile(File.Path)).Enabled.empty();
  };
  if (!All.Files.empty() && all_of(All.Files, HasNone))
    warnOnce("the configuration turns every check off for these files");
}

void warnOfFaultyComments(const Results &All) {
  StringRef Last;
  for (const Finding &Found : All.Findings)
    if (std::exchange(Last, Found.At.Path) != Found.At.Path)
      for (const std::string &Problem : noLintProblems(All.textOf(Last)))
        warnOnce(displayPath(Last) + ":" + Problem);
}

Expected<Results> runOnSomething(const Options &Asked) {
  Expected<Results> All = run(Asked);
  if (!All)
    return All;
  if (All->Files.empty())
    if (Error Nothing = rejectEmptySelection(Asked))
      return Nothing;
  warnIfNoCheckIsOn(*All, Asked);
  return All;
}

/// Hides the findings that are on no changed line and were there before. A
/// change to a macro or a type, or a deletion, makes findings on other lines.
Error hideUnchanged(Results &All, const Changes &Changed,
                    const Options &Asked) {
  auto IsTouched = [&](const Finding &F) { return Changed.touch(F, All); };
  if (all_of(All.Findings, IsTouched))
    return Error::success();
  Expected<StringMap<std::string>> Sources = Changed.formerSources();
  if (!Sources)
    return Sources.takeError();
  if (Sources->empty()) {
    erase_if(All.Findings, std::not_fn(IsTouched));
    return Error::success();
  }

  Overlay Formerly(std::move(*Sources));
  Expected<Results> Before = run(sameFiles(Asked, All));
  if (!Before)
    return Before.takeError();
  std::set<std::tuple<StringRef, size_t, unsigned, StringRef>> Known;
  for (const Finding &F : Before->Findings)
    Known.emplace(F.At.Path, gitLineOf(F.At, *Before), F.At.Column, F.Check);
  erase_if(All.Findings, [&](const Finding &F) {
    size_t Line = Changed.formerLine(F.At.Path, gitLineOf(F.At, All));
    return !IsTouched(F) &&
           Known.count({F.At.Path, Line, F.At.Column, F.Check});
  });
  return Error::success();
}

Expected<Baseline> baselineToUpdate() {
  uint64_t Size = 0;
  if (sys::fs::file_size(NewBaselinePath, Size) ||
      (Size == 0 && sys::fs::is_regular_file(NewBaselinePath)))
    return Baseline(NewBaselinePath);
  Expected<Baseline> Old = Baseline::read(NewBaselinePath);
  if (!Old)
    return failure(toString(Old.takeError()) + "; remove it to start anew");
  return Old;
}

Error writeBaseline(const Options &Asked) {
  if (Error Empty = rejectEmptyValues())
    return Empty;
  for (StringRef Other : {"diff", "baseline", "fix", "format"})
    if (cl::getRegisteredOptions()[Other]->getNumOccurrences())
      return failure("give --write-baseline or --" + Other + ", not both");
  Expected<Baseline> Known = baselineToUpdate();
  if (!Known)
    return Known.takeError();
  Expected<Results> All = runOnSomething(Asked);
  if (!All)
    return All.takeError();
  summarise(*All, Asked);
  if (isIncomplete(*All))
    return failure("the baseline was not written, because it would be short");
  Known->update(*All);
  if (Error Unwritten = Known->write())
    return failure("cannot write the baseline " +
                   toString(std::move(Unwritten)));
  remarks(Asked) << "cuda-tidy: " << printable(NewBaselinePath) << " accepts "
                 << Known->size() << '\n';
  return Error::success();
}

} // namespace

std::optional<int> runWriteBaseline(const Options &Asked) {
  if (!NewBaselinePath.getNumOccurrences())
    return std::nullopt;
  Error Failed = writeBaseline(Asked);
  return Failed ? reportTrouble(std::move(Failed)) : ExitClean;
}

Expected<Results> runSelected(const Options &Asked) {
  if (Error Empty = rejectEmptyValues())
    return Empty;
  if (NewBaselinePath.getNumOccurrences())
    return failure("--write-baseline goes with no subcommand");
  std::optional<Baseline> Known;
  if (!BaselinePath.empty())
    if (Error Unread = Baseline::read(BaselinePath).moveInto(Known))
      return Unread;
  std::optional<Changes> Changed;
  if (!Diff.empty())
    if (Error Unknown = Changes::since(Diff, Asked.Paths.empty()
                                                 ? std::vector<std::string>{"."}
                                                 : Asked.Paths)
                            .moveInto(Changed))
      return failure("--diff: " + toString(std::move(Unknown)));

  Expected<Results> All = runOnSomething(Asked);
  if (!All)
    return All;
  raw_ostream &Log = remarks(Asked);
  if (Known) {
    size_t Before = All->Findings.size(), Stale = Known->hide(*All);
    Log << "cuda-tidy: the baseline hides " << Before - All->Findings.size();
    if (Stale)
      Log << ", and holds " << Stale
          << " no longer found, which --write-baseline would drop";
    Log << '\n';
  }
  if (Changed) {
    size_t Before = All->Findings.size();
    if (Error Failed = hideUnchanged(*All, *Changed, Asked))
      return failure("--diff: " + toString(std::move(Failed)));
    Log << "cuda-tidy: --diff hides " << Before - All->Findings.size()
        << " on unchanged lines\n";
  }
  warnOfFaultyComments(*All);
  return All;
}

} // namespace cudatidy
