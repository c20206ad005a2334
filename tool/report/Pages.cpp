#include "report/Pages.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cudatidy {

const CheckInfo *findCheck(StringRef Name) {
  for (const CheckInfo &Check : allChecks())
    if (Check.Name == Name)
      return &Check;
  return nullptr;
}

StringRef pageOf(StringRef Check) {
  static const StringMap<StringRef> Pages = {
#include "Pages.inc"
  };
  return Pages.lookup(Check);
}

std::string introductionOf(const CheckInfo &Check) {
  StringRef AfterTitle = pageOf(Check.Name).split("\n\n").second;
  SmallVector<StringRef> Words;
  SplitString(AfterTitle.split("\n\n").first, Words);
  return Words.empty() ? Check.Summary.str() : join(Words, " ");
}

std::string pageUri(StringRef Check) {
  static const std::string Folder = absolutePath(
      "../../share/cuda-tidy/checks", sys::fs::getMainExecutable("", nullptr));
  return uriOf(joinPath(Folder, Check + ".md"));
}

std::string uriOf(StringRef Path) {
  std::string Uri = Path.starts_with("/") ? "file://" : "";
  for (char C : Path)
    if (isAlnum(C) || StringRef("/-._~").contains(C))
      Uri += C;
    else
      Uri += "%" + toHex(StringRef(&C, 1));
  return Uri;
}

} // namespace cudatidy
