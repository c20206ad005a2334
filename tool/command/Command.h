// The cuda-tidy command and its subcommands.
//
// A subcommand is a row in Command.cpp. It declares its own flags in its own
// file, as llvm::cl options in flagCategory().
#ifndef CUDATIDY_COMMAND_COMMAND_H
#define CUDATIDY_COMMAND_COMMAND_H

#include "run/Run.h"
#include "llvm/Support/CommandLine.h"

namespace cudatidy {

enum ExitStatus : int { ExitClean = 0, ExitFindings = 1, ExitTrouble = 2 };

int cudaTidyMain(int Argc, const char **Argv);

llvm::cl::OptionCategory &flagCategory();

/// Parses the arguments that follow the subcommand. Fails on a bad one.
llvm::Expected<Options> parseCommandLine(std::vector<const char *> Arguments,
                                         const char *Overview);

/// Prints the error to stderr, and returns ExitTrouble.
int reportTrouble(llvm::Error Problem);
/// Prints the findings as --format says and then the summary, applies fixes
/// under --fix, and returns the exit status.
int reportResults(const Results &All, const Options &Asked);

/// Whether the findings are printed for people, so other output may come first.
bool printsText();

/// Where to say what --quiet leaves out.
llvm::raw_ostream &remarks(const Options &Asked);
/// Prints the summary to stderr.
void summarise(const Results &All, const Options &Asked);

/// Whether a file failed, or --fail-on-partial or --fail-on-unchecked objects.
bool isIncomplete(const Results &All);

/// Like run(), less the findings that --baseline and --diff hide.
llvm::Expected<Results> runSelected(const Options &Asked);
/// The exit status, if --write-baseline was given.
std::optional<int> runWriteBaseline(const Options &Asked);

int runExplain(const Options &Asked);
int runConfirm(const Options &Asked);
/// Fails if a flag was given that only `confirm` reads.
llvm::Error rejectConfirmFlags();
int runDoctor(const Options &Asked);
int runCommands(const Options &Asked);

} // namespace cudatidy

#endif
