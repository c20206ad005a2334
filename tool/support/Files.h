// Writing files so that a full disk or an interrupt loses and leaves nothing.
#ifndef CUDATIDY_SUPPORT_FILES_H
#define CUDATIDY_SUPPORT_FILES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <csignal>
#include <string>

namespace cudatidy {

/// An interrupt that comes during its life takes effect at its end.
class Uninterrupted {
public:
  Uninterrupted();
  ~Uninterrupted();

private:
  sigset_t Before;
};

struct NewContent {
  std::string Path;
  llvm::StringRef Bytes;
};

/// Whether the bytes must be on the disk before they take the old ones' place.
enum class Sync : bool { No, Yes };

/// Creates or replaces each file in one step, and none unless all could be
/// written. A file keeps its mode and owner, and a link to it stays a link.
/// The error reads `'PATH': CAUSE`.
llvm::Error replaceFiles(llvm::ArrayRef<NewContent> Files,
                         Sync Durable = Sync::Yes);

inline llvm::Error replaceFile(const llvm::Twine &Path, llvm::StringRef Bytes,
                               Sync Durable = Sync::Yes) {
  return replaceFiles(NewContent{Path.str(), Bytes}, Durable);
}

/// A temporary folder that is removed with this object, or with the process if
/// that is interrupted. Only one may live at a time.
class ScratchFolder {
public:
  static llvm::Expected<std::unique_ptr<ScratchFolder>> create();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder &) = delete;
  ScratchFolder &operator=(const ScratchFolder &) = delete;

  const std::string Path;

private:
  explicit ScratchFolder(llvm::StringRef Path);
};

} // namespace cudatidy

#endif
