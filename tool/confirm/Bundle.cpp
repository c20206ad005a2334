#include "confirm/Bundle.h"
#include "confirm/Plan.h"
#include "confirm/Speller.h"
#include "confirm/observed/Roles.h"
#include "support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

using llvm::StringRef;
namespace fs = llvm::sys::fs;

namespace cudatidy::confirm {

/// The files of the folder "bundle", by name.
static constexpr std::pair<const char *, const char *> Harness[] = {
#include "Harness.inc"
};

constexpr StringRef ListName = "witnesses";

/// \p Text as one word that means nothing to a shell.
static std::string asWord(StringRef Text) {
  std::string Word;
  for (char C : Text)
    Word += llvm::isAlnum(C) || C == '-' ? C : '_';
  return Word.empty() ? "_" : Word;
}

/// Removes an earlier bundle's witnesses, and refuses anything else.
static llvm::Error clear(StringRef Folder) {
  if (std::error_code Failure = fs::create_directories(Folder))
    return llvm::createFileError(Folder, Failure);
  std::error_code Failure;
  if (fs::directory_iterator(Folder, Failure) == fs::directory_iterator())
    return Failure ? llvm::createFileError(Folder, Failure)
                   : llvm::Error::success();
  auto List = llvm::MemoryBuffer::getFile(Folder + "/" + ListName);
  if (!List)
    return refusal("'" + Folder +
                   "' holds files and is no bundle; name a new folder");
  for (StringRef Line : llvm::split((*List)->getBuffer(), '\n'))
    if (StringRef Name = Line.split(' ').first; Name == asWord(Name))
      fs::remove(Folder + "/" + Name + ".cu");
  return llvm::Error::success();
}

StringRef harnessFile(StringRef Name) {
  for (auto [Own, Text] : Harness)
    if (Name == Own)
      return Text;
  return "";
}

llvm::Error writeBundle(StringRef Folder, llvm::ArrayRef<Witness> Witnesses,
                        StringRef Claims) {
  if (llvm::Error Failure = clear(Folder))
    return Failure;
  std::vector<std::pair<std::string, StringRef>> Files(std::begin(Harness),
                                                       std::end(Harness));
  const std::string Rows = observed::watchedRows();
  const std::string Structs = observed::watchedStructs();
  Files.insert(Files.end(), {{"claims", Claims},
                             {"observer/rows", Rows},
                             {"observer/structs.inc", Structs}});
  std::string List;
  unsigned Count = 0;
  for (const Witness &W : Witnesses) {
    if (W.Source.empty())
      continue;
    std::string Name = llvm::formatv("{0,0+3}-{1}", ++Count, asWord(W.Check));
    Files.emplace_back(Name + ".cu", W.Source);
    List += llvm::join_items(" ", Name, W.IsTimed ? "timed" : "untimed",
                             W.UsesCublas ? "cublas" : "cuda", W.Claim,
                             asWord(W.Check), asWord(W.Fingerprint),
                             asComment(W.Place)) +
            "\n";
  }
  // The list marks the folder as a bundle, even if a later write fails.
  if (llvm::Error Failure =
          replaceFile(Folder + "/" + ListName, List, Sync::No))
    return Failure;
  if (std::error_code Failure = fs::create_directory(Folder + "/observer"))
    return llvm::createFileError(Folder + "/observer", Failure);
  for (const auto &[Name, Text] : Files) {
    const std::string Path = (Folder + "/" + Name).str();
    if (llvm::Error Failure = replaceFile(Path, Text, Sync::No))
      return Failure;
    if (Text.starts_with("#!"))
      if (std::error_code Failure = fs::setPermissions(
              Path, fs::all_read | fs::all_exe | fs::owner_write))
        return llvm::createFileError(Path, Failure);
  }
  return llvm::Error::success();
}

} // namespace cudatidy::confirm
