#include "support/Text.h"
#include "support/Overlay.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace cudatidy {

Expected<SourceText> decodeSource(StringRef Bytes) {
  SourceText Source;
  if (hasUTF16ByteOrderMark({Bytes.data(), Bytes.size()})) {
    Source.Encoding = Bytes.front() == '\xff' ? SourceText::Utf16Little
                                              : SourceText::Utf16Big;
    // The conversion needs aligned input.
    std::string Aligned = Bytes.str();
    if (!convertUTF16ToUTF8String({Aligned.data(), Aligned.size()},
                                  Source.Text))
      return failure("it is broken UTF-16; save it as UTF-8");
  } else {
    Source.Text = Bytes.str();
  }
  if (StringRef(Source.Text).rtrim('\0').contains('\0'))
    return failure("it holds NUL bytes, so it is binary, UTF-32, or UTF-16 "
                   "with no byte order mark; save it as UTF-8");
  return Source;
}

Expected<std::string> encodeSource(const SourceText &Source) {
  if (Source.Encoding == SourceText::Bytes)
    return Source.Text;
  SmallVector<UTF16, 0> Units;
  if (!convertUTF8ToUTF16String(Source.Text, Units))
    return failure("the text cannot be written as UTF-16");
  Units.insert(Units.begin(), UNI_UTF16_BYTE_ORDER_MARK_NATIVE);
  bool Little = Source.Encoding == SourceText::Utf16Little;
  std::string Bytes;
  for (UTF16 Unit : Units) {
    Bytes += static_cast<char>(Little ? Unit : Unit >> 8);
    Bytes += static_cast<char>(Little ? Unit >> 8 : Unit);
  }
  return Bytes;
}

Expected<std::unique_ptr<MemoryBuffer>> readBytes(StringRef Path,
                                                  uint64_t Limit) {
  sys::fs::file_status Status;
  if (std::error_code Code = sys::fs::status(Path, Status))
    return errorCodeToError(Code);
  if (!sys::fs::is_regular_file(Status))
    return failure("it is not a regular file");
  if (const std::string *Bytes = Overlay::bytesOf(Status.getUniqueID()))
    return MemoryBuffer::getMemBufferCopy(*Bytes, Path);
  if (Status.getSize() > Limit)
    return failure("it is larger than the limit of " + Twine(Limit >> 20) +
                   " MiB");
  return errorOrToExpected(MemoryBuffer::getFile(Path));
}

Expected<SourceText> readSource(StringRef Path, uint64_t Limit) {
  auto Bytes = readBytes(Path, Limit);
  if (!Bytes)
    return Bytes.takeError();
  return decodeSource((*Bytes)->getBuffer());
}

Expected<std::string> readText(StringRef Path, uint64_t Limit) {
  Expected<SourceText> Source = readSource(Path, Limit);
  if (!Source)
    return Source.takeError();
  if (StringRef(Source->Text).starts_with("\xef\xbb\xbf"))
    Source->Text.erase(0, 3);
  return std::move(Source->Text);
}

StringRef lineAt(StringRef Text, size_t Offset) {
  Offset = std::min(Offset, Text.size());
  size_t Begin = Text.take_front(Offset).find_last_of("\r\n") + 1;
  return Text.slice(Begin, Text.find_first_of("\r\n", Offset));
}

std::string printable(StringRef Text) {
  std::string Shown;
  while (!Text.empty()) {
    StringRef Character = Text.take_front(getNumBytesForUTF8(Text.front()));
    if (Character != "\t" && sys::unicode::columnWidthUTF8(Character) < 0) {
      Character = Text.take_front();
      Shown += "<" + toHex(Character) + ">";
    } else {
      Shown += Character;
    }
    Text = Text.drop_front(Character.size());
  }
  return Shown;
}

} // namespace cudatidy
