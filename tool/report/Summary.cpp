#include "report/Summary.h"
#include "run/Status.h"
#include "support/Paths.h"
#include "support/Text.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace cudatidy {

/// More lines of one kind than this would bury the findings.
static constexpr size_t Few = 5;

std::string counted(size_t Count, StringRef Noun) {
  return (Twine(Count) + " " + Noun + (Count == 1 ? "" : "s")).str();
}

static std::string copies(size_t Count) {
  return (Twine(Count) + (Count == 1 ? " copy" : " copies")).str();
}

std::string Cause::describe() const {
  return copies(Calls.size()) + " not checked: " + first().Reason +
         (first().Cure.empty() ? "" : "; " + first().Cure);
}

std::vector<Cause> causesOf(const CallCoverage &Coverage) {
  MapVector<std::pair<StringRef, StringRef>, Cause> ByText;
  for (const UncheckedCall &Call : Coverage.Unchecked)
    ByText[{Call.Reason, Call.Cure}].Calls.push_back(&Call);
  std::vector<Cause> Causes;
  append_range(Causes, make_second_range(ByText));
  stable_sort(Causes, [](const Cause &A, const Cause &B) {
    return A.Calls.size() > B.Calls.size();
  });
  return Causes;
}

std::string describe(const CallCoverage &Coverage) {
  return ("checked " + Twine(Coverage.checked()) + " of " +
          Twine(Coverage.Calls) + " copies")
      .str();
}

static void say(const Twine &Line, raw_ostream &Out) {
  Out << "cuda-tidy: " << printable(Line.str()) << '\n';
}

static size_t countOf(FileReport::StatusType Status, const Results &All) {
  return count_if(All.Files, [&](auto &File) { return File.Status == Status; });
}

static void printFiles(const Results &All, SummaryDetail Detail,
                       raw_ostream &Out) {
  const bool NamesPartial =
      Detail.EachPartialFile || countOf(FileReport::Partial, All) <= Few;
  const auto Least = Detail.Verbose ? FileReport::Analysed
                     : NamesPartial ? FileReport::Partial
                                    : FileReport::Failed;
  size_t Unnamed[FileReport::Failed] = {};
  for (const FileReport &File : All.Files) {
    if (File.Reason.empty() ||
        StringRef(File.Reason).contains(Interruptible::Cause))
      continue;
    if (File.Status < Least) {
      ++Unnamed[File.Status];
      continue;
    }
    say(statusName(File.Status) + ": " + displayPath(File.Path) + ": " +
            File.Reason,
        Out);
    if (Detail.Verbose)
      for (ParseError Error : File.Errors) {
        Error.Message.insert(0, "error: ");
        Out << printable(describe(Error)) << '\n';
      }
  }
  if (size_t Partial = Unnamed[FileReport::Partial])
    say(Twine(Partial) + " files were analysed in part; --verbose names them",
        Out);
  if (size_t Guessed = Unnamed[FileReport::Analysed])
    say("headers or macros were guessed for " +
            counted(Guessed, "analysed file") + "; --verbose names them",
        Out);
}

static void printCauses(const CallCoverage &Coverage, bool Verbose,
                        raw_ostream &Out) {
  auto PlaceOf = [](const UncheckedCall &Call) {
    return displayPath(Call.Path) + ":" + std::to_string(Call.Line);
  };
  std::vector<Cause> Causes = causesOf(Coverage);
  size_t Left = Coverage.Unchecked.size();
  for (const Cause &Each : ArrayRef(Causes).take_front(Verbose ? Left : Few)) {
    Left -= Each.Calls.size();
    if (!Verbose) {
      say(Each.describe() + (Each.Calls.size() > 1 ? " (first at " : " (at ") +
              PlaceOf(Each.first()) + ")",
          Out);
      continue;
    }
    say(Each.describe(), Out);
    for (const UncheckedCall *Call : Each.Calls)
      Out << "  " << printable(PlaceOf(*Call)) << '\n';
  }
  if (Left)
    say(copies(Left) + " not checked for " +
            counted(Causes.size() - Few, "other reason") +
            "; --verbose lists all",
        Out);
}

void printSummary(const Results &All, SummaryDetail Detail, raw_ostream &Out) {
  printFiles(All, Detail, Out);
  printCauses(All.Coverage, Detail.Verbose, Out);
  if (Detail.Verbose)
    say(Twine(All.Parses) + " parsed, " + Twine(All.CacheHits) +
            " from the cache",
        Out);
  Out << "cuda-tidy: " << counted(All.Findings.size(), "finding") << "; "
      << counted(countOf(FileReport::Analysed, All), "file") << " analysed";
  for (auto Status : {FileReport::Partial, FileReport::Failed})
    if (size_t Count = countOf(Status, All))
      Out << ", " << Count << " " << statusName(Status);
  Out << "; " << describe(All.Coverage) << '\n';
}

} // namespace cudatidy
