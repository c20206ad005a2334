#include "support/Text.h"
#include "report/Formats.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace cudatidy {

/// A longer line is generated code, and would only bury the message.
static constexpr size_t MaxShownLine = 1000;

/// A line's beginning as it is shown, with tabs as spaces.
static std::string expand(StringRef Line) {
  Line.consume_front("\xef\xbb\xbf");
  std::string Shown;
  for (char C : printable(Line))
    if (C == '\t')
      Shown.append(8 - sys::unicode::columnWidthUTF8(Shown) % 8, ' ');
    else
      Shown += C;
  return Shown;
}

static void printIn(raw_ostream &Out, raw_ostream::Colors Colour,
                    const Twine &Text) {
  Out.changeColor(Colour, /*Bold=*/true) << Text;
  Out.resetColor();
}

/// The line of \p At, marked, and below it the edits that begin on it.
static void printLine(const Place &At, ArrayRef<Edit> Fix, const Results &All,
                      raw_ostream &Out) {
  StringRef Text = All.textOf(At.Path), Line = lineAt(Text, At.Offset);
  if (Line.empty() || Line.size() > MaxShownLine)
    return;
  auto ColumnOf = [&](size_t Offset) -> size_t {
    return sys::unicode::columnWidthUTF8(
        expand(Line.take_front(Offset - (Line.data() - Text.data()))));
  };
  unsigned Gutter = std::max<size_t>(5, std::to_string(At.Line).size() + 1);
  auto PrintBelow = [&](const std::string &Marks) {
    Out.indent(Gutter) << " | ";
    printIn(Out, raw_ostream::GREEN, Marks);
    Out << '\n';
  };
  Out << format_decimal(At.Line, Gutter) << " | " << expand(Line) << '\n';
  std::string Marks = std::string(ColumnOf(At.Offset), ' ') + '^';
  Marks.resize(std::max(Marks.size(), ColumnOf(At.Offset + At.Length)), '~');
  PrintBelow(Marks);

  std::string Edits;
  for (const Edit &Each : Fix) {
    if (Each.At.Path != At.Path || Each.At.Line != At.Line || Each.Text.empty())
      continue;
    Edits.resize(
        std::max(ColumnOf(Each.At.Offset), Edits.size() + !Edits.empty()), ' ');
    SmallVector<StringRef> Words;
    SplitString(Each.Text, Words);
    Edits += printable(join(Words, " "));
  }
  if (!Edits.empty())
    PrintBelow(Edits);
}

static void printHeading(const Place &At, raw_ostream::Colors Colour,
                         StringRef Kind, const Twine &Message,
                         raw_ostream &Out) {
  if (!At.Path.empty())
    printIn(Out, raw_ostream::SAVEDCOLOR,
            printable(displayPath(At.Path)) + ":" + Twine(At.Line) + ":" +
                Twine(At.Column) + ": ");
  printIn(Out, Colour, Kind + ": ");
  printIn(Out, raw_ostream::SAVEDCOLOR, printable(Message.str()));
  Out << '\n';
}

void printFinding(const Finding &Found, const Results &All, raw_ostream &Out) {
  std::vector<Edit> Fix = Found.Fix;
  stable_sort(Fix, [](const Edit &A, const Edit &B) {
    return std::tie(A.At.Path, A.At.Offset) < std::tie(B.At.Path, B.At.Offset);
  });
  printHeading(Found.At, raw_ostream::MAGENTA, "warning",
               Found.Message + " [" + Found.Check + "]", Out);
  printLine(Found.At, Fix, All, Out);
  // Edits on other lines of the file are told apart by their line numbers.
  unsigned Last = 0;
  for (const Edit &Each : Fix)
    if (Each.At.Path == Found.At.Path && Each.At.Line != Found.At.Line &&
        std::exchange(Last, Each.At.Line) != Each.At.Line)
      printLine(Each.At, Fix, All, Out);
  for (const Note &Each : Found.Notes) {
    printHeading(Each.At, raw_ostream::CYAN, "note", Each.Message, Out);
    printLine(Each.At, {}, All, Out);
  }
  for (const Edit &Each : Fix)
    if (Each.At.Path != Found.At.Path) {
      printHeading(Each.At, raw_ostream::CYAN, "note", "the fix edits this too",
                   Out);
      printLine(Each.At, Each, All, Out);
    }
}

void printText(const Results &All, raw_ostream &Out) {
  for (const Finding &Found : All.Findings)
    printFinding(Found, All, Out);
}

} // namespace cudatidy
