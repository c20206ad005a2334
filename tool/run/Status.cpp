#include "run/Status.h"
#include "parse/Dialect.h"
#include "support/Paths.h"
#include "support/Warnings.h"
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

std::string spell(const Setting &How) {
  std::string Text;
  for (const std::string &Macro : How.Macros)
    Text += "-D" + Macro + " ";
  for (const std::string &Macro : How.Withheld)
    Text += "no #define " + Macro + " ";
  static const std::map<Language, StringRef> Names = {{Language::Cuda, "CUDA"},
                                                      {Language::Hip, "HIP"}};
  if (!Text.empty())
    return StringRef(Text).rtrim().str();
  return Names.count(How.Lang) ? ("no macro, as " + Names.at(How.Lang)).str()
                               : "no macro";
}

void report(const Reading &Parse, FileReport &Report) {
  const Unit &File = *Parse.File;
  const Parsed &Result = Parse.Host;
  for (const ParseError &Each : Result.Warnings)
    warnOnce(describe(Each));
  if (Parse.Role == Reading::Guess || Parse.Role == Reading::Dropped)
    return addReason(Report, FileReport::Analysed,
                     (Parse.Role == Reading::Guess ? "checked again with "
                                                   : "does not parse with ") +
                         spell(Parse.How));
  StringRef Which = Parse.Role == Reading::Entry
                        ? "for a further entry in the database, "
                        : "";
  if (Report.Errors.empty())
    Report.Errors = Result.Errors;
  std::string First = Result.Errors.empty() ? "the parser did not start"
                                            : describe(Result.Errors.front());
  if (!Result.hasModule())
    return addReason(Report, FileReport::Failed, Which + First);
  if (Result.ErrorCount)
    addReason(Report, FileReport::Partial,
              Which + Twine(Result.ErrorCount) +
                  (Result.ErrorCount == 1 ? " parse error, at "
                                          : " parse errors, the first at ") +
                  First);
  if (!Parse.Device.Errors.empty() && Report.Status == FileReport::Analysed) {
    addReason(Report, FileReport::Partial,
              "on the device side, " + describe(Parse.Device.Errors.front()));
    Report.Errors = Parse.Device.Errors;
  }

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
  if (!Parse.How.Macros.empty())
    Mention("took as defined " + listOf(Parse.How.Macros));
  if (!File.Given.Refused.empty())
    Mention("passed over the flags " + join(File.Given.Refused, " "));
  for (const std::string &Path : File.Given.Unread)
    Mention("could not read the options file " + displayPath(Path));
}

} // namespace cudatidy
