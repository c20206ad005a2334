// GitHub's workflow commands, and GitLab's code quality report.
#include "report/Formats.h"
#include "report/Hosted.h"
#include "report/Summary.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy {

static std::string escaped(StringRef Text, StringRef Special = "") {
  std::string Valid = json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
  std::string Result;
  for (char C : Valid)
    if (C == '%' || uint8_t(C) < ' ' || Special.contains(C))
      Result += "%" + toHex(StringRef(&C, 1));
    else
      Result += C;
  return Result;
}

static std::string fileProperty(StringRef Path) {
  return "file=" + escaped(hostedPath(Path), ":,");
}

/// Neither service has a place for notes but the message.
static std::string withNotes(const Finding &Found) {
  std::string Text = printable(Found.Message);
  for (const Note &Each : Found.Notes)
    Text += "\n" + printable((hostedPath(Each.At.Path) + ":" +
                              Twine(Each.At.Line) + ": note: " + Each.Message)
                                 .str());
  return Text;
}

/// How many annotations of one kind GitHub shows for a step.
static constexpr size_t MaxAnnotations = 10;
/// How many files, or causes, the notice names.
static constexpr size_t MaxListed = 5;

/// All that is no finding goes into one annotation, to leave room for those.
static void printNotice(const Results &All, raw_ostream &Out) {
  std::vector<const FileReport *> Partial;
  for (const FileReport &File : All.Files)
    if (File.Status == FileReport::Partial)
      Partial.push_back(&File);
  std::vector<std::string> Lines;
  for (const FileReport *File : ArrayRef(Partial).take_front(MaxListed))
    Lines.push_back(hostedPath(File->Path).str() + ": " + troubleWith(*File));
  if (Partial.size() > MaxListed)
    Lines.push_back(utostr(Partial.size()) +
                    " files in all were analysed only in part");
  if (!All.Coverage.Unchecked.empty())
    Lines.push_back(describe(All.Coverage));
  std::vector<Cause> Causes = causesOf(All.Coverage);
  for (const Cause &Each : ArrayRef(Causes).take_front(MaxListed))
    Lines.push_back(Each.describe() + " (" +
                    hostedPath(Each.first().Path).str() + ":" +
                    utostr(Each.first().Line) + ")");
  if (size_t Found = All.Findings.size(); Found > MaxAnnotations)
    Lines.push_back("GitHub shows " + utostr(MaxAnnotations) + " of the " +
                    utostr(Found) + " findings; the step's log has all");
  if (Lines.empty())
    return;
  Out << "::notice ";
  if (Partial.size() == 1)
    Out << fileProperty(Partial[0]->Path) << ',';
  Out << "title=cuda-tidy::" << escaped(join(map_range(Lines, printable), "\n"))
      << '\n';
}

void printGitHub(const Results &All, raw_ostream &Out) {
  // Only the first are shown, so those are the gravest.
  auto Sorted = to_vector(make_pointer_range(All.Findings));
  stable_sort(Sorted, [](auto *A, auto *B) { return A->Level > B->Level; });
  for (const Finding &Found : make_pointee_range(Sorted)) {
    const Place &At = Found.At;
    StringRef Text = All.textOf(At.Path);
    Out << "::warning " << fileProperty(At.Path) << ",line=" << At.Line
        << ",endLine=" << At.EndLine;
    // GitHub takes columns only within one line.
    if (At.Line == At.EndLine)
      Out << ",col=" << utf16Column(Text, At.Offset)
          << ",endColumn=" << utf16Column(Text, At.Offset + At.Length);
    Out << ",title=" << Found.Check << "::" << escaped(withNotes(Found))
        << '\n';
  }
  for (const FileReport &File : All.Files)
    if (File.Status == FileReport::Failed)
      Out << "::error " << fileProperty(File.Path)
          << ",title=cuda-tidy::" << escaped(printable(troubleWith(File)))
          << '\n';
  printNotice(All, Out);
}

static json::Object gitLabIssue(StringRef Check, StringRef Text,
                                StringRef Identity, StringRef Severity,
                                StringRef Path, unsigned Line) {
  return json::Object{
      {"check_name", Check},
      {"description", jsonText(Text)},
      {"fingerprint", jsonText(Identity)},
      {"severity", Severity},
      {"location", json::Object{{"path", jsonText(hostedPath(Path))},
                                {"lines", json::Object{{"begin", Line}}}}}};
}

void printGitLab(const Results &All, raw_ostream &Out) {
  static constexpr StringLiteral BySeverity[] = {"info", "minor", "major"};
  json::Array Issues;
  for (auto [Found, Identity] : zip(All.Findings, identities(All)))
    Issues.push_back(gitLabIssue(Found.Check, withNotes(Found), Identity,
                                 BySeverity[size_t(Found.Level)], Found.At.Path,
                                 Found.At.Line));
  for (const FileReport &File : All.Files)
    if (std::string Trouble = troubleWith(File); !Trouble.empty())
      Issues.push_back(gitLabIssue(
          "cuda-tidy", Trouble, ("status:" + hostedPath(File.Path)).str(),
          File.Status == FileReport::Failed ? "critical" : "info", File.Path,
          /*Line=*/1));
  for (const Cause &Each : causesOf(All.Coverage)) {
    const UncheckedCall &First = Each.first();
    Issues.push_back(
        gitLabIssue("cuda-tidy", Each.describe(),
                    "unchecked:" + First.Reason + "; " + First.Cure, "info",
                    First.Path, First.Line));
  }
  json::OStream(Out, /*IndentSize=*/2).value(std::move(Issues));
  Out << '\n';
}

} // namespace cudatidy
