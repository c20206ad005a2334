#include "fix/Patch.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace cudatidy {
namespace {

constexpr unsigned ContextLines = 3;

/// Whole lines, and the changes within them.
struct Block {
  size_t Begin, End;
  ArrayRef<Replacement> Changes;
};

/// As git spells a name: in quotes, with octal escapes, if it is not plain.
std::string quoted(const Twine &Name) {
  std::string Plain = Name.str(), Spelt;
  raw_string_ostream Out(Spelt);
  for (uint8_t C : Plain)
    if (isPrint(C) && C != '"' && C != '\\')
      Out << C;
    else
      Out << format("\\%03o", C);
  return Spelt == Plain && !StringRef(Plain).contains(' ') ? Plain
                                                           : '"' + Spelt + '"';
}

/// The start of the line that is \p Lines above the one that holds \p Offset.
size_t startOfLine(StringRef Bytes, size_t Offset, unsigned Lines = 0) {
  size_t Start = Bytes.take_front(Offset).rfind('\n') + 1;
  return Lines && Start ? startOfLine(Bytes, Start - 1, Lines - 1) : Start;
}

/// The place after the next \p Lines line feeds from \p Offset on.
size_t afterLines(StringRef Bytes, size_t Offset, unsigned Lines) {
  for (; Lines && Offset < Bytes.size(); --Lines)
    Offset = std::min(Bytes.find('\n', Offset), Bytes.size() - 1) + 1;
  return Offset;
}

std::vector<Block> blocksOf(const FileChange &File) {
  std::vector<Block> Blocks;
  for (const Replacement &Each : File.Changes) {
    Block New = {startOfLine(File.Bytes, Each.Offset),
                 afterLines(File.Bytes, Each.end(), 1), Each};
    if (Blocks.empty() || New.Begin > Blocks.back().End) {
      Blocks.push_back(New);
      continue;
    }
    Blocks.back().End = New.End;
    Blocks.back().Changes = {Blocks.back().Changes.begin(), &Each + 1};
  }
  return Blocks;
}

/// Returns the number of lines.
size_t printLines(char Sign, StringRef Text, raw_ostream &Out) {
  size_t Count = 0;
  for (; !Text.empty(); ++Count) {
    auto [Line, Rest] = Text.split('\n');
    Out << Sign << Line << '\n';
    if (Line.size() == Text.size())
      Out << "\\ No newline at end of file\n";
    Text = Rest;
  }
  return Count;
}

} // namespace

void printPatch(const FileChange &File, StringRef Name, raw_ostream &Out) {
  std::string Old = quoted("a/" + Name), New = quoted("b/" + Name);
  Out << "diff --git " << Old << ' ' << New << "\n--- " << Old << "\n+++ "
      << New << '\n';
  StringRef Bytes = File.Bytes;
  std::vector<Block> Blocks = blocksOf(File);
  size_t Growth = 0;
  for (auto Next = Blocks.begin(); Next != Blocks.end();) {
    size_t At = startOfLine(Bytes, Next->Begin, ContextLines);
    size_t First = 1 + Bytes.take_front(At).count('\n');
    size_t Kept = 0, Removed = 0, Added = 0;
    std::string Text;
    raw_string_ostream Hunk(Text);
    // Blocks whose contexts would meet share a hunk.
    do {
      StringRef Lines = Bytes.slice(Next->Begin, Next->End);
      Kept += printLines(' ', Bytes.slice(At, Next->Begin), Hunk);
      Removed += printLines('-', Lines, Hunk);
      Added +=
          printLines('+', replaced(Lines, Next->Changes, Next->Begin), Hunk);
      At = Next->End;
    } while (++Next != Blocks.end() &&
             Next->Begin <= afterLines(Bytes, At, 2 * ContextLines));
    Kept += printLines(
        ' ', Bytes.slice(At, afterLines(Bytes, At, ContextLines)), Hunk);
    Out << "@@ -" << First << ',' << Kept + Removed << " +" << First + Growth
        << ',' << Kept + Added << " @@\n"
        << Text;
    Growth += Added - Removed;
  }
}

} // namespace cudatidy
