// cuda-tidy confirm: tries each finding on a GPU.
#include "command/Command.h"
#include "confirm/Bundle.h"
#include "confirm/Verdicts.h"
#include "support/Files.h"
#include "support/Paths.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace cudatidy {
namespace {

using confirm::Verdict;
using confirm::Verdicts;
using confirm::Witness;

const cl::cat Ours(flagCategory());

cl::opt<std::string>
    Emit("emit", cl::value_desc("folder"), Ours,
         cl::desc("confirm: write the witnesses there, to run elsewhere"));
cl::opt<std::string> ResultsPath(
    "results", cl::value_desc("file"), Ours,
    cl::desc("confirm: show the verdicts that a bundle's run wrote"));

Expected<Verdicts> runBundle(StringRef Folder, const Options &Asked) {
  std::vector<std::string> Command = {"env"};
  std::string Nvcc = joinPath(Asked.CudaPath, "bin/nvcc");
  if (!Asked.CudaPath.empty() && sys::fs::can_execute(Nvcc))
    Command.push_back("NVCC=" + Nvcc);
  Command.insert(Command.end(), {"/bin/sh", joinPath(Folder, "run")});
  if (Asked.Allowed.Jobs)
    Command.push_back("-j" + std::to_string(Asked.Allowed.Jobs));

  std::string Log = joinPath(Folder, "log"), Problem;
  std::optional<StringRef> Streams[] = {"", "", Log};
  if (sys::ExecuteAndWait("/usr/bin/env",
                          SmallVector<StringRef>(ArrayRef(Command)),
                          std::nullopt, Streams, 0, 0, &Problem) == 0)
    return Verdicts::read(joinPath(Folder, "results.json"));
  if (Problem.empty())
    Problem = expectedToOptional(readText(Log)).value_or("");
  StringRef Cause = StringRef(Problem).trim().split('\n').first;
  Cause.consume_front("run: ");
  return failure(Cause + "; 'cuda-tidy confirm --emit FOLDER' writes a bundle "
                         "for another machine");
}

Expected<Verdicts> runHere(ArrayRef<Witness> Witnesses, const Options &Asked) {
  Expected<std::unique_ptr<ScratchFolder>> Folder = ScratchFolder::create();
  if (!Folder)
    return Folder.takeError();
  if (Error Unwritten = confirm::writeBundle((*Folder)->Path, Witnesses))
    return Unwritten;
  return runBundle((*Folder)->Path, Asked);
}

int emit(Results &All, ArrayRef<Witness> Witnesses, const Options &Asked) {
  if (Error Unwritten = confirm::writeBundle(Emit, Witnesses))
    return reportTrouble(std::move(Unwritten));
  size_t Written = 0;
  for (auto [Found, W] : zip(All.Findings, Witnesses))
    if (W.Source.empty())
      Found.Notes.push_back({Found.At, "no witness: " + W.WhyNone});
    else
      ++Written;
  int Status = reportResults(All, Asked);
  errs() << "cuda-tidy: witnesses for " << Written << " of " << Witnesses.size()
         << "; next, " << joinPath(Emit, "run") << " on a machine with a GPU\n";
  return Status == ExitTrouble ? ExitTrouble : ExitClean;
}

int report(Results &All, ArrayRef<Witness> Witnesses, const Verdicts &Said,
           const Options &Asked) {
  std::map<Verdict::KindType, unsigned> Counts;
  unsigned OutOfDate = 0;
  for (auto [Found, W] : zip(All.Findings, Witnesses)) {
    Verdict V = Said.verdictFor(W);
    ++Counts[V.Kind];
    All.Trials.push_back({confirm::nameOf(V.Kind).str(), V.Evidence, Said.Gpu});
    OutOfDate += V.IsOutOfDate;
    Found.Notes.push_back(
        {Found.At, (confirm::nameOf(V.Kind) + ": " + V.Evidence).str()});
  }
  int Status = reportResults(All, Asked);
  errs() << "cuda-tidy: ";
  for (auto [Kind, Count] : Counts)
    errs() << Count << ' ' << confirm::nameOf(Kind) << ", ";
  errs() << "on " << Said.Gpu << " with driver " << Said.Driver
         << " and toolkit " << Said.Toolkit << '\n';
  if (!OutOfDate)
    return Status;
  return reportTrouble(failure(
      "the results are out of date for " + Twine(OutOfDate) + " of " +
      Twine(Witnesses.size()) + " findings; emit the bundle and run it again"));
}

} // namespace

Error rejectConfirmFlags() {
  for (const cl::Option *Flag : {&Emit, &ResultsPath})
    if (Flag->getNumOccurrences())
      return failure("--" + Flag->ArgStr + " belongs to 'cuda-tidy confirm'");
  return Error::success();
}

int runConfirm(const Options &Asked) {
  const bool Emits = Emit.getNumOccurrences();
  std::optional<Verdicts> Stored;
  if (Emits && ResultsPath.getNumOccurrences())
    return reportTrouble(failure("give --emit or --results, not both"));
  if (Emits && Emit.empty())
    return reportTrouble(failure("--emit needs a folder"));
  if (ResultsPath.getNumOccurrences())
    if (Error Unread = Verdicts::read(ResultsPath).moveInto(Stored))
      return reportTrouble(std::move(Unread));

  Expected<Results> All = runSelected(Asked);
  if (!All)
    return reportTrouble(All.takeError());
  std::vector<Witness> Witnesses;
  for (const Finding &Found : All->Findings)
    Witnesses.push_back(confirm::makeWitness(Found));
  if (Emits)
    return emit(*All, Witnesses, Asked);
  if (!Stored)
    if (Error NotRun = runHere(Witnesses, Asked).moveInto(Stored)) {
      reportResults(*All, Asked);
      return reportTrouble(std::move(NotRun));
    }
  return report(*All, Witnesses, *Stored, Asked);
}

} // namespace cudatidy
