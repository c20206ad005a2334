#include "report/Hosted.h"
#include "project/Walk.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MD5.h"

using namespace llvm;

namespace cudatidy {

StringRef sourceRoot() {
  static const std::string Root = [] {
    std::string Here = absolutePath(".");
    StringRef Top = checkoutOf(Here);
    return Top.empty() ? Here : Top.str();
  }();
  return Root;
}

StringRef hostedPath(StringRef Path) {
  StringRef Root = sourceRoot();
  return isWithin(Path, Root) ? Path.drop_front(Root.size()).ltrim('/') : Path;
}

unsigned utf16Column(StringRef Text, size_t Offset) {
  StringRef Line = Text.take_front(Offset);
  Line = Line.drop_front(Line.find_last_of("\r\n") + 1);
  if (Line.data() == Text.data())
    Line.consume_front("\xef\xbb\xbf");
  unsigned Column = 1;
  while (!Line.empty()) {
    // A byte that is no UTF-8 stands for one character.
    unsigned Bytes = isLegalUTF8Sequence(Line.bytes_begin(), Line.bytes_end())
                         ? getNumBytesForUTF8(Line.front())
                         : 1;
    Column += Bytes == 4 ? 2 : 1;
    Line = Line.drop_front(Bytes);
  }
  return Column;
}

std::vector<std::string> identities(const Results &All) {
  std::vector<std::string> Identities;
  StringMap<unsigned> Seen;
  for (const Finding &Found : All.Findings) {
    std::string Key = Found.Fingerprint + hostedPath(Found.At.Path).str();
    // A function may hold the same faulty line twice.
    Key += '\0' + std::to_string(Seen[Key]++);
    Identities.emplace_back(MD5::hash(arrayRefFromStringRef(Key)).digest());
  }
  return Identities;
}

std::vector<std::string> lineHashes(StringRef Text) {
  // A polynomial in the first UTF-16 units from the line's start, less blanks.
  constexpr size_t Window = 100;
  constexpr uint64_t Base = 37;
  constexpr UTF16 EndMark = 0xffff;
  SmallVector<UTF16, 0> All;
  convertUTF8ToUTF16String(
      json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text), All);
  std::vector<UTF16> Units;
  std::vector<size_t> Starts = {0};
  for (auto [At, Unit] : enumerate(All)) {
    bool EndsCrLf = Unit == '\n' && At > 0 && All[At - 1] == '\r';
    if (Unit == ' ' || Unit == '\t' || EndsCrLf)
      continue;
    Units.push_back(Unit == '\r' ? '\n' : Unit);
    if (Units.back() == '\n')
      Starts.push_back(Units.size());
  }
  Units.push_back(EndMark);
  Units.resize(Units.size() + Window);

  std::vector<std::string> Hashes;
  StringMap<unsigned> Seen;
  for (size_t Start : Starts) {
    uint64_t Hash = 0;
    for (UTF16 Unit : ArrayRef(Units).slice(Start, Window))
      Hash = Hash * Base + Unit;
    std::string Digits = utohexstr(Hash, /*LowerCase=*/true);
    Hashes.push_back(Digits + ":" + utostr(++Seen[Digits]));
  }
  return Hashes;
}

std::string troubleWith(const FileReport &File) {
  if (File.Status == FileReport::Analysed)
    return "";
  return (File.Status == FileReport::Failed ? "not analysed: "
                                            : "analysed only in part: ") +
         File.Reason;
}

} // namespace cudatidy
