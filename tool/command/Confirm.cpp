// cuda-tidy confirm: tries each finding on a GPU.
#include "command/Command.h"
#include "confirm/Bundle.h"
#include "confirm/Speller.h"
#include "confirm/Standalone.h"
#include "confirm/Verdicts.h"
#include "confirm/observed/Judge.h"
#include "support/Files.h"
#include "support/Paths.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace cudatidy {
namespace {

using confirm::Verdict;
using confirm::Verdicts;
using confirm::Witness;
using observed::Recording;

const cl::cat Ours(flagCategory());

cl::opt<std::string>
    Command("run", cl::value_desc("command"), Ours,
            cl::desc("confirm: run this in a shell, and judge each finding by "
                     "the CUDA calls that it makes"));
cl::opt<std::string> Emit("emit", cl::value_desc("folder"), Ours,
                          cl::desc("confirm: write the observer and the "
                                   "witnesses there, to run elsewhere"));
cl::opt<bool> Standalone(
    "standalone", Ours,
    cl::desc(
        "confirm: with --emit, make each witness one file with no headers"));
cl::opt<std::string> ResultsPath(
    "results", cl::value_desc("file"), Ours,
    cl::desc("confirm: judge by what a bundle's observe or run wrote"));

constexpr StringRef Elsewhere =
    "; 'cuda-tidy confirm --emit FOLDER' writes a bundle for another machine";

/// What a GPU has shown: the witnesses' verdicts, or a run of the program.
using Shown = std::variant<Verdicts, Recording>;

Expected<Shown> readResults(StringRef Path) {
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  const StringRef Text = (*File)->getBuffer();
  Expected<Shown> Read =
      Recording::isRecording(Text)
          ? Expected<Shown>(Recording::parse(std::move(*File)))
          : Expected<Shown>(Verdicts::parse(Text));
  if (!Read)
    return createFileError(Path, Read.takeError());
  return Read;
}

std::vector<Witness> witnessesOf(const Results &All) {
  std::vector<Witness> Witnesses;
  for (const Finding &Found : All.Findings)
    Witnesses.push_back(confirm::makeWitness(Found));
  return Witnesses;
}

/// Returns why a bundle's script could not be started, or nothing.
std::string runScript(ArrayRef<std::string> ShellArguments,
                      ArrayRef<std::optional<StringRef>> Streams,
                      const Options &Asked) {
  const std::string Nvcc = joinPath(Asked.CudaPath, "bin/nvcc");
  const std::string Setting = "NVCC=" + Nvcc;
  SmallVector<StringRef> Words = {"env"};
  if (!Asked.CudaPath.empty() && sys::fs::can_execute(Nvcc))
    Words.push_back(Setting);
  Words.push_back("/bin/sh");
  append_range(Words, ShellArguments);
  std::string Problem;
  sys::ExecuteAndWait("/usr/bin/env", Words, std::nullopt, Streams, 0, 0,
                      &Problem);
  return Problem;
}

Expected<Shown> runWitnesses(StringRef Folder, const Options &Asked) {
  std::vector<std::string> Words = {joinPath(Folder, "run")};
  if (Asked.Allowed.Jobs)
    Words.push_back("-j" + std::to_string(Asked.Allowed.Jobs));
  const std::string Log = joinPath(Folder, "log");
  const std::string Written = joinPath(Folder, "results.json");
  std::string Problem = runScript(Words, {"", "", Log}, Asked);
  if (sys::fs::exists(Written))
    return readResults(Written);
  if (Problem.empty())
    Problem = expectedToOptional(readText(Log)).value_or("");
  StringRef Cause = StringRef(Problem).trim().split('\n').first;
  Cause.consume_front("run: ");
  return failure(Cause + Elsewhere);
}

Expected<Shown> runProgram(StringRef Folder, const Options &Asked) {
  const std::string Why = joinPath(Folder, "why");
  const std::string Written = joinPath(Folder, "observed.txt");
  // The program keeps our streams, unless its output would spoil a report. The
  // script's own messages go to a file.
  std::string Problem =
      runScript({"-c",
                 formatv(R"(why=$1; shift; exec /bin/sh "$@" 9>&2 {0}2>"$why")",
                         printsText() ? "" : ">&2 "),
                 "sh", Why, joinPath(Folder, "observe"), "/bin/sh", "-c",
                 R"(exec /bin/sh -c "$0" 2>&9 9>&-)", Command},
                {}, Asked);
  if (sys::fs::exists(Written))
    return readResults(Written);
  if (Problem.empty())
    Problem = expectedToOptional(readText(Why)).value_or("");
  StringRef Cause = StringRef(Problem).trim();
  Cause = Cause.substr(Cause.rfind('\n') + 1);
  Cause.consume_front("observe: ");
  return failure(Cause + (Cause.starts_with("no ") ? Elsewhere : ""));
}

Expected<Shown> runHere(const Results &All, const Options &Asked) {
  Expected<std::unique_ptr<ScratchFolder>> Folder = ScratchFolder::create();
  if (!Folder)
    return Folder.takeError();
  const bool Observes = !Command.empty();
  if (Error Unwritten = confirm::writeBundle(
          (*Folder)->Path, Observes ? std::vector<Witness>() : witnessesOf(All),
          observed::listClaims(All.Findings)))
    return Unwritten;
  return (Observes ? runProgram : runWitnesses)((*Folder)->Path, Asked);
}

int emit(Results &All, const Options &Asked) {
  std::vector<Witness> Witnesses = witnessesOf(All);
  for (Witness &W : Witnesses)
    if (Standalone && !W.Source.empty())
      W.Source = confirm::standAlone(W.Source);
  if (Error Unwritten = confirm::writeBundle(
          Emit, Witnesses, observed::listClaims(All.Findings)))
    return reportTrouble(std::move(Unwritten));
  size_t Written = 0;
  for (auto [Found, W] : zip(All.Findings, Witnesses))
    if (W.Source.empty())
      Found.Notes.push_back({Found.At, "no witness: " + W.WhyNone});
    else
      ++Written;
  int Status = reportResults(All, Asked);
  errs() << "cuda-tidy: witnesses for " << Written << " of " << Witnesses.size()
         << "; next, " << joinPath(Emit, "run") << " or '"
         << joinPath(Emit, "observe") << " COMMAND' on a machine with a GPU\n";
  return Status == ExitTrouble ? ExitTrouble : ExitClean;
}

/// The verdicts on all findings, and what they rest on.
struct Rulings {
  std::vector<Verdict> Each;
  /// For witnesses, one for each verdict.
  std::vector<std::string> Assumed;
  std::string Gpu, Driver, Toolkit, Source, Origin;
};

Rulings rule(const Results &All, const Verdicts &Said) {
  Rulings R = {{},           {},        Said.Gpu,      Said.Driver,
               Said.Toolkit, "witness", "by witnesses"};
  for (const Witness &W : witnessesOf(All)) {
    R.Each.push_back(Said.verdictFor(W));
    R.Assumed.push_back(
        W.Source.empty() || R.Each.back().IsOutOfDate ? "" : W.Assumed);
  }
  return R;
}

Rulings rule(const Results &All, const Recording &Run) {
  return {observed::judge(All.Findings, Run),
          std::vector<std::string>(All.Findings.size()),
          confirm::asComment(Run.Gpu),
          confirm::asComment(Run.Driver),
          confirm::asComment(Run.Toolkit),
          "program",
          "by a run of the program that exited with status " +
              utostr(Run.ExitStatus)};
}

int report(Results &All, const Rulings &R, const Options &Asked) {
  std::map<Verdict::KindType, unsigned> Counts;
  unsigned OutOfDate = 0;
  for (auto [Found, V, Assumed] : zip(All.Findings, R.Each, R.Assumed)) {
    ++Counts[V.Kind];
    OutOfDate += V.IsOutOfDate;
    const std::string Name = confirm::nameOf(V.Kind).str();
    All.Trials.push_back({Name, V.Evidence, R.Gpu, R.Source, Assumed});
    Found.Notes.push_back(
        {Found.At,
         formatv("{0}: {1} (from the {2}{3})", Name, V.Evidence, R.Source,
                 Assumed.empty() ? "" : ", which assumes " + Assumed)});
  }
  int Status = reportResults(All, Asked);
  errs() << "cuda-tidy: ";
  for (auto [Kind, Count] : Counts)
    errs() << Count << ' ' << confirm::nameOf(Kind) << ", ";
  errs() << "on " << R.Gpu << " with driver " << R.Driver << " and toolkit "
         << R.Toolkit << ", " << R.Origin << '\n';
  if (!OutOfDate)
    return Status;
  return reportTrouble(failure(
      "the results are out of date for " + Twine(OutOfDate) + " of " +
      Twine(R.Each.size()) + " findings; emit the bundle and run it again"));
}

Error rejectBadFlags() {
  const cl::Option *Chosen = nullptr;
  for (const cl::Option *Flag : {&Command, &Emit, &ResultsPath})
    if (Flag->getNumOccurrences()) {
      if (Chosen)
        return failure("give --" + Chosen->ArgStr + " or --" + Flag->ArgStr +
                       ", not both");
      Chosen = Flag;
    }
  if (Chosen == &Emit && Emit.empty())
    return failure("--emit needs a folder");
  if (Chosen == &Command && StringRef(Command).trim().empty())
    return failure("--run needs a command");
  if (Standalone && Chosen != &Emit)
    return failure("--standalone goes with --emit");
  return Error::success();
}

} // namespace

Error rejectConfirmFlags() {
  for (const cl::Option *Flag : std::initializer_list<const cl::Option *>{
           &Command, &Emit, &Standalone, &ResultsPath})
    if (Flag->getNumOccurrences())
      return failure("--" + Flag->ArgStr + " belongs to 'cuda-tidy confirm'");
  return Error::success();
}

int runConfirm(const Options &Asked) {
  if (Error Bad = rejectBadFlags())
    return reportTrouble(std::move(Bad));
  std::optional<Shown> Seen;
  if (ResultsPath.getNumOccurrences())
    if (Error Unread = readResults(ResultsPath).moveInto(Seen))
      return reportTrouble(std::move(Unread));

  Expected<Results> All = runSelected(Asked);
  if (!All)
    return reportTrouble(All.takeError());
  if (!Emit.empty())
    return emit(*All, Asked);
  if (!Command.empty() && All->Findings.empty()) {
    const int Status = reportResults(*All, Asked);
    errs() << "cuda-tidy: with no finding to judge, the command was not run\n";
    return Status;
  }
  if (!Seen)
    if (Error NotRun = runHere(*All, Asked).moveInto(Seen)) {
      reportResults(*All, Asked);
      return reportTrouble(std::move(NotRun));
    }
  return report(
      *All,
      std::visit([&](const auto &Each) { return rule(*All, Each); }, *Seen),
      Asked);
}

} // namespace cudatidy
