#include "command/Command.h"
#include "diagnose/Check.h"
#include "fix/Fix.h"
#include "project/Config.h"
#include "report/Formats.h"
#include "report/Summary.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Process.h"
#include <csignal>

using namespace llvm;

namespace cudatidy {
namespace {

struct Subcommand {
  StringRef Name;
  StringRef Summary;
  int (*Run)(const Options &);
};

const Subcommand Subcommands[] = {
    {"confirm", "try each finding on a GPU, in your program or in a witness",
     runConfirm},
    {"explain", "print the page of the check that follows", runExplain},
    {"doctor", "show what would be used, and test that checks fire", runDoctor},
    {"commands", "print a compile_commands.json that Clang tools accept",
     runCommands},
};

const cl::cat Ours(flagCategory());

cl::opt<std::string> FormatName("format", cl::value_desc("name"), Ours,
                                cl::init("text"));
cl::opt<bool> Fix("fix", Ours, cl::desc("Apply the fixes that findings offer"));
cl::opt<bool> DryRun("dry-run", Ours,
                     cl::desc("With --fix: print a patch, and write no file"));
constexpr auto AboveAll = Severity(size_t(Severity::Error) + 1);
cl::opt<Severity> FailOn(
    "fail-on", Ours, cl::init(Severity::Note),
    cl::desc("Exit 1 only for findings of this severity or worse"),
    cl::values(clEnumValN(Severity::Note, "note", "any finding (the default)"),
               clEnumValN(Severity::Warning, "warning",
                          "code that fails, or works by luck"),
               clEnumValN(Severity::Error, "error", "code that fails"),
               clEnumValN(AboveAll, "none", "no finding")));
cl::opt<bool>
    FailOnPartial("fail-on-partial", Ours,
                  cl::desc("Exit 2 if a file was analysed only in part"));
cl::opt<bool>
    FailOnUnchecked("fail-on-unchecked", Ours,
                    cl::desc("Exit 2 if a copy in the text was not checked"));
cl::opt<bool> ListChecks(
    "list-checks", Ours,
    cl::desc("List the checks that are on; with --verbose, their options too"));
cl::opt<bool>
    UseColor("use-color", Ours,
             cl::desc("Colour findings (default: on a terminal, without "
                      "NO_COLOR)"));

std::string overview() {
  std::string Text =
      "finds misuse of CUDA's memory copies.\n\n"
      "Each PATH is a source file or a folder. Exit status: 0 "
      "clean, 1 findings, 2 could not analyse.\n\nSubcommands:\n";
  raw_string_ostream Out(Text);
  for (const Subcommand &Each : Subcommands)
    Out << "  cuda-tidy " << left_justify(Each.Name, 9) << Each.Summary << '\n';
  return Text;
}

std::string formatNames() {
  return join(map_range(formats(), [](const Format &F) { return F.Name; }),
              ", ");
}

const Format *chosenFormat() {
  const Format *Found =
      find_if(formats(), [](const Format &F) { return F.Name == FormatName; });
  return Found == formats().end() ? nullptr : Found;
}

void listOptions(const CheckInfo &Check, const Config &Rules) {
  for (const OptionInfo &Option : Check.Options) {
    std::string Key = (Check.Name + "." + Option.Name).str();
    int64_t Value =
        Rules.Values.count(Key) ? Rules.Values.at(Key) : Option.Default;
    outs() << "  " << Key << ": "
           << (Option.IsSwitch ? std::string(Value ? "true" : "false")
                               : itostr(Value))
           << '\n';
  }
}

int listChecks(const Options &Asked) {
  Configs Configuration(Asked);
  if (Error Bad = Configuration.validate())
    return reportTrouble(std::move(Bad));
  Expected<const Config &> Rules = Configuration.forFile(
      joinPath(realPath(Asked.Paths.empty() ? "." : Asked.Paths[0]), "any"));
  if (!Rules)
    return reportTrouble(Rules.takeError());
  for (const CheckInfo &Check : allChecks()) {
    if (!Rules->Enabled.count(Check.Name))
      continue;
    outs() << left_justify(Check.Name, 28) << ' ' << Check.Summary << '\n';
    if (Asked.Verbose)
      listOptions(Check, *Rules);
  }
  return ExitClean;
}

int runChecks(const Options &Asked) {
  if (Error Misplaced = rejectConfirmFlags())
    return reportTrouble(std::move(Misplaced));
  if (ListChecks)
    return listChecks(Asked);
  if (std::optional<int> Status = runWriteBaseline(Asked))
    return *Status;
  Expected<Results> All = [&] {
    Interruptible Patience;
    return runSelected(Asked);
  }();
  if (!All)
    return reportTrouble(All.takeError());
  int Status = reportResults(*All, Asked);
  // The process is about to end, and freeing each node would take a while.
  BuryPointer(std::make_unique<Results>(std::move(*All)));
  return Status;
}

/// False if a file could not be written.
bool fixFiles(const Results &All, const Options &Asked) {
  FixOutcome Outcome = applyFixes(All, Asked, DryRun ? &outs() : nullptr);
  outs().flush();
  for (const std::string &Problem : Outcome.Problems)
    reportTrouble(failure(Problem));
  raw_ostream &Log = All.Findings.empty() ? remarks(Asked) : errs();
  Log << "cuda-tidy: " << (DryRun ? "would fix " : "fixed ") << Outcome.Applied
      << " of " << All.Findings.size();
  if (Outcome.Deferred)
    Log << "; run again for " << Outcome.Deferred << " that overlapped";
  Log << '\n';
  return Outcome.Problems.empty();
}

Error rejectBadFlags() {
  if (!chosenFormat())
    return failure("no format is called '" + FormatName + "'; there are " +
                   formatNames());
  if (DryRun && !Fix)
    return failure("--dry-run goes with --fix");
  if (DryRun && chosenFormat() != formats().begin())
    return failure("--dry-run prints a patch, so it takes no --format");
  return Error::success();
}

} // namespace

int reportTrouble(Error Problem) {
  errs() << "cuda-tidy: error: " << printable(toString(std::move(Problem)))
         << '\n';
  return ExitTrouble;
}

bool isIncomplete(const Results &All) {
  if (FailOnUnchecked && !All.Coverage.Unchecked.empty())
    return true;
  return any_of(All.Files, [](const FileReport &File) {
    return File.Status == FileReport::Failed ||
           (File.Status == FileReport::Partial && FailOnPartial);
  });
}

bool printsText() { return chosenFormat() == formats().begin() && !DryRun; }

raw_ostream &remarks(const Options &Asked) {
  return Asked.Quiet ? nulls() : errs();
}

void summarise(const Results &All, const Options &Asked) {
  bool MissesSomething = isIncomplete(All) || !All.Coverage.Unchecked.empty();
  printSummary(All, {Asked.Verbose, FailOnPartial},
               MissesSomething ? errs() : remarks(Asked));
}

int reportResults(const Results &All, const Options &Asked) {
  chosenFormat()->Print(All, DryRun ? errs() : outs());
  outs().flush();
  summarise(All, Asked);
  if (Interruptible::wasInterrupted())
    return reportTrouble(
        failure("interrupted, so this report is incomplete" +
                Twine(Asked.CacheFolder.empty()
                          ? ""
                          : "; the next run resumes from the cache")));
  if ((Fix && !fixFiles(All, Asked)) || isIncomplete(All))
    return ExitTrouble;
  auto Fails = [](const Finding &Found) { return Found.Level >= FailOn; };
  return any_of(All.Findings, Fails) ? ExitFindings : ExitClean;
}

int cudaTidyMain(int Argc, const char **Argv) {
  // A limit on the size of files is to fail a write, and not end the process.
  std::signal(SIGXFSZ, SIG_IGN);
  std::vector<const char *> Arguments(Argv, Argv + Argc);
  auto *Run = runChecks;
  for (const Subcommand &Each : Subcommands)
    if (Argc > 1 && Each.Name == Argv[1]) {
      Run = Each.Run;
      Arguments.erase(Arguments.begin() + 1);
    }

  std::string FormatHelp = "How to print findings: " + formatNames();
  FormatName.setDescription(FormatHelp);
  std::string Overview = overview();
  Expected<Options> Asked = parseCommandLine(Arguments, Overview.c_str());
  if (!Asked)
    return reportTrouble(Asked.takeError());
  if (Error Bad = rejectBadFlags())
    return reportTrouble(std::move(Bad));
  for (raw_fd_ostream *Stream : {&outs(), &errs()})
    Stream->enable_colors(
        UseColor.getNumOccurrences()
            ? UseColor
            : Stream->has_colors() &&
                  sys::Process::GetEnv("NO_COLOR").value_or("").empty());

  int Status = Run(*Asked);
  outs().flush();
  if (std::error_code Code = outs().error()) {
    outs().clear_error();
    return reportTrouble(
        failure("cannot write the results: " + Code.message()));
  }
  return Status;
}

} // namespace cudatidy
