// Files as they would be, or once were, without writing them.
#ifndef CUDATIDY_SUPPORT_OVERLAY_H
#define CUDATIDY_SUPPORT_OVERLAY_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem/UniqueID.h"
#include <map>
#include <string>

namespace cudatidy {

/// While one lives, readBytes() and flang find other bytes in some files, by
/// any of their names, here and in workers. Only one may live at a time.
class Overlay {
public:
  /// By path. One at which there is no file is passed over.
  explicit Overlay(llvm::StringMap<std::string> Contents);
  ~Overlay();
  Overlay(const Overlay &) = delete;
  Overlay &operator=(const Overlay &) = delete;

  static bool isActive();
  /// Null if the disk's bytes hold.
  static const std::string *bytesOf(llvm::sys::fs::UniqueID File);

private:
  std::map<llvm::sys::fs::UniqueID, std::string> Files;
};

} // namespace cudatidy

#endif
