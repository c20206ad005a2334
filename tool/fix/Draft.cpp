#include "fix/Draft.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy {

std::string replaced(StringRef Text, ArrayRef<Replacement> Changes,
                     size_t Start) {
  std::string Result = Text.str();
  for (const Replacement &Each : reverse(Changes))
    Result.replace(Each.Offset - Start, Each.Length, Each.Text);
  return Result;
}

static bool isSame(const Replacement &A, const Replacement &B) {
  return A.Offset == B.Offset && A.Length == B.Length && A.Text == B.Text;
}

/// Edits that only touch clash too: their order would be a guess.
static bool clashes(const Replacement &A, const Replacement &B) {
  return !isSame(A, B) && A.Offset <= B.end() && B.Offset <= A.end();
}

Replacement Draft::replacementFor(const Edit &Each) const {
  SmallVector<StringRef> Lines;
  for (StringRef Line : split(Each.Text, '\n'))
    Lines.push_back(Line.rtrim('\r'));
  StringRef LineEnd = StringRef(Sources->at(Each.At.Path).Text).detectEOL();
  return {Each.At.Offset, Each.At.Length, join(Lines, LineEnd)};
}

bool Draft::add(const Finding &Found) {
  for (const Edit &Each : Found.Fix) {
    Replacement New = replacementFor(Each);
    if (any_of(Edits[Each.At.Path],
               [&](const Replacement &Old) { return clashes(New, Old); }))
      return false;
  }
  for (const Edit &Each : Found.Fix) {
    Replacement New = replacementFor(Each);
    std::vector<Replacement> &Made = Edits[Each.At.Path];
    if (any_of(Made, [&](const Replacement &Old) { return isSame(New, Old); }))
      continue;
    auto Place = upper_bound(Made, New, [](const auto &A, const auto &B) {
      return std::tie(A.Offset, A.Length) < std::tie(B.Offset, B.Length);
    });
    Made.insert(Place, std::move(New));
  }
  Fixed.push_back(&Found);
  return true;
}

std::pair<size_t, size_t> Draft::rangeOf(const Place &At) const {
  size_t Begin = At.Offset, End = At.Offset + At.Length;
  auto Made = Edits.find(At.Path);
  if (Made == Edits.end())
    return {Begin, End};
  for (const Replacement &Each : Made->second)
    if (Each.Offset <= End && Begin <= Each.end()) {
      Begin = std::min(Begin, Each.Offset);
      End = std::max(End, Each.end());
    }
  std::pair Moved(Begin, End);
  for (const Replacement &Each : Made->second) {
    size_t Growth = Each.Text.size() - Each.Length;
    Moved.first += Each.Offset < Begin ? Growth : 0;
    Moved.second += Each.Offset <= End ? Growth : 0;
  }
  return Moved;
}

/// \p Each in terms of the bytes that \p Source is saved as.
static Expected<Replacement> encoded(const Replacement &Each,
                                     const SourceText &Source) {
  if (Source.Encoding == SourceText::Bytes)
    return Each;
  constexpr size_t MarkBytes = 2;
  StringRef Text = Source.Text;
  std::string Parts[] = {Text.take_front(Each.Offset).str(),
                         Text.substr(Each.Offset, Each.Length).str(),
                         Each.Text};
  for (std::string &Part : Parts) {
    Expected<std::string> Bytes = encodeSource({Part, Source.Encoding});
    if (!Bytes)
      return Bytes.takeError();
    Part = Bytes->substr(MarkBytes);
  }
  return Replacement{MarkBytes + Parts[0].size(), Parts[1].size(), Parts[2]};
}

Expected<std::vector<FileChange>> Draft::changes() const {
  std::vector<FileChange> Files;
  for (const auto &[Path, Made] : Edits) {
    if (Made.empty())
      continue;
    const SourceText &Source = Sources->at(Path);
    FileChange &File = Files.emplace_back();
    File.Path = Path;
    if (Error Failed = encodeSource(Source).moveInto(File.Bytes))
      return Failed;
    for (const Replacement &Each : Made)
      if (Error Failed =
              encoded(Each, Source).moveInto(File.Changes.emplace_back()))
        return Failed;
  }
  return Files;
}

} // namespace cudatidy
