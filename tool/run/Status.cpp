#include "run/Status.h"
#include "parse/Dialect.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy {

StringRef statusName(FileReport::StatusType Status) {
  static constexpr StringLiteral Names[] = {"analysed", "partial", "failed"};
  return Names[Status];
}

void addReason(FileReport &Report, FileReport::StatusType Status,
               const Twine &Reason) {
  std::string Text = Reason.str();
  if (StringRef(Report.Reason).contains(Text))
    return;
  if (Report.Reason.empty())
    Report.Reason = Text;
  else if (Status > Report.Status)
    Report.Reason = Text + "; " + Report.Reason;
  else
    Report.Reason += "; " + Text;
  Report.Status = std::max(Report.Status, Status);
}

std::string describe(const ParseError &Error) {
  if (Error.Path.empty())
    return Error.Message;
  return (displayPath(Error.Path) + ":" + Twine(Error.Line) + ":" +
          Twine(Error.Column) + ": " + Error.Message)
      .str();
}

static std::string listOf(ArrayRef<std::string> Names) {
  constexpr size_t Shown = 6;
  std::string List = join(Names.take_front(Shown), ", ");
  if (Names.size() > Shown)
    List += " and " + std::to_string(Names.size() - Shown) + " more";
  return List;
}

FileReport reportOf(const Task &File, const Parsed &Result) {
  FileReport Report;
  Report.Path = File.File.Path;
  Report.Errors = Result.Errors;
  std::string First = Result.Errors.empty() ? "the parser did not start"
                                            : describe(Result.Errors.front());
  if (!Result.hasModule()) {
    addReason(Report, FileReport::Failed, First);
    return Report;
  }
  if (Result.ErrorCount)
    addReason(Report, FileReport::Partial,
              Twine(Result.ErrorCount) +
                  (Result.ErrorCount == 1 ? " parse error, at "
                                          : " parse errors, the first at ") +
                  First);

  auto Mention = [&](const Twine &Guess) {
    addReason(Report, FileReport::Analysed, Guess);
  };
  if (!Result.Missing.empty())
    Mention("stood in for " + listOf(Result.Missing));
  for (const InferredHeader &Header : File.Reads.Inferred) {
    if (!is_contained(Result.UserFiles, Header.Path))
      continue;
    if (!Header.Rival.empty())
      Mention("'" + Header.Name + "' is ambiguous: took " +
              displayPath(Header.Path) + ", not " + displayPath(Header.Rival));
    else if (isTemplate(Header.Path))
      Mention("made '" + Header.Name + "' from " + displayPath(Header.Path));
  }
  if (!File.Assumed.empty())
    Mention("took as defined " + listOf(File.Assumed));
  if (!File.Given.Refused.empty())
    Mention("passed over the flags " + join(File.Given.Refused, " "));
  for (const std::string &Path : File.Given.Unread)
    Mention("could not read the options file " + displayPath(Path));
  return Report;
}

} // namespace cudatidy
