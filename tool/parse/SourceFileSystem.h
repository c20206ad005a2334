// The disk as one parse sees it.
#ifndef CUDATIDY_PARSE_SOURCEFILESYSTEM_H
#define CUDATIDY_PARSE_SOURCEFILESYSTEM_H

#include "parse/Job.h"
#include "support/Cache.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <map>

namespace cudatidy {

/// Blanks a part of a file, and writes \p Text at its start.
struct TextEdit {
  std::string Path;
  size_t Offset = 0, Length = 0;
  llvm::StringRef Text;
};

/// Decodes and adapts the user's files, adds files that exist only in memory,
/// and notes every path that is asked for.
class SourceFileSystem : public llvm::vfs::ProxyFileSystem {
public:
  /// Search folders that hold the inferred headers, under the names by which
  /// they are included.
  static constexpr llvm::StringLiteral QuotedFolder = "/<cuda-tidy>/quoted";
  static constexpr llvm::StringLiteral AngledFolder = "/<cuda-tidy>/angled";
  static constexpr llvm::StringLiteral EmptyFile = "/<cuda-tidy>/empty";
  static constexpr llvm::StringLiteral RootFile = "/<cuda-tidy>/root";
  static constexpr llvm::StringLiteral PreludeFile = "/<cuda-tidy>/prelude.pch";
  static constexpr llvm::StringLiteral GuessesFile = "/<cuda-tidy>/guesses.h";
  /// Stands in for the libraries that the user has described.
  static constexpr llvm::StringLiteral DescribedFile =
      "/<cuda-tidy>/described.h";
  /// Part of the path of each header that stands in for a missing one.
  static constexpr llvm::StringLiteral StandInFolder = "/include/stand-ins/";

  /// \p Unsaved is read in place of the job's own file.
  SourceFileSystem(const Job &Work, llvm::StringRef Precompiled,
                   std::optional<llvm::StringRef> Unsaved = std::nullopt,
                   llvm::ArrayRef<TextEdit> Edits = {});

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  bool exists(const llvm::Twine &Path) override { return bool(status(Path)); }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;

  static bool isStandIn(llvm::StringRef Path) {
    return Path.contains(StandInFolder);
  }

  /// Until this call, while the driver looks around, it is the plain disk.
  void beginParse() { Parsing = true; }
  void addFile(llvm::StringRef Path, std::string Text) {
    Texts[Path] = std::move(Text);
  }
  /// Makes the folders that \p Other will need, since Clang looks only once.
  void expect(const Job &Other);
  /// From now on, names lead to the headers that were inferred for \p Other.
  void inferAs(const Job &Other);
  /// Overwrites a \p Part of the text that Clang was given for some file.
  TextEdit edit(llvm::StringRef Part, llvm::StringRef New = "");
  void addNeedsTo(std::vector<Dependency> &Needs) const;
  /// The text of the real \p Path before it was adapted, if that changed it.
  const std::string *originalOf(llvm::StringRef Path) const;

private:
  bool isSystemPath(llvm::StringRef Path) const;
  llvm::ErrorOr<llvm::StringRef> contentOf(const std::string &Path);
  void adapt(llvm::StringRef Path, std::string &Text) const;

  const Job &Work;
  llvm::StringRef Precompiled;
  std::optional<llvm::StringRef> Unsaved;
  llvm::ArrayRef<TextEdit> Edits;
  bool Parsing = false;
  llvm::StringMap<std::string> Texts, Originals;
  /// Those that exist only in memory.
  llvm::StringSet<> Folders;
  /// The real path of each inferred header, by its path in those.
  llvm::StringMap<std::string> Inferred;
  std::map<std::string, Dependency> Seen;
};

} // namespace cudatidy

#endif
