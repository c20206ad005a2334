// Results kept between runs. Whatever goes wrong with it is a miss.
#ifndef CUDATIDY_SUPPORT_CACHE_H
#define CUDATIDY_SUPPORT_CACHE_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBuffer.h"
#include <optional>
#include <string>
#include <vector>

namespace cudatidy {

/// What a front end found at a path. A search that found nothing counts too,
/// because a header that appears there would shadow the one that was read.
struct Dependency {
  enum StateType : uint8_t { Absent, Present, Read };
  std::string Path;
  StateType State = Absent;
  /// Of the bytes, if they were read.
  uint64_t Hash = 0;
};

template <class Archive> void fields(Archive &A, Dependency &D) {
  A(D.Path, D.State, D.Hash);
}

/// Bytes and the state of the disk that they were made from.
struct Product {
  llvm::StringRef Bytes;
  std::vector<Dependency> Needs;
  std::shared_ptr<const void> Owner;

  /// One string that holds both, begins with the bytes, and ends in a checksum.
  static std::string seal(llvm::StringRef Bytes,
                          const std::vector<Dependency> &Needs);
  /// The result points into \p Sealed.
  static std::optional<Product> open(llvm::StringRef Sealed);
};

class Cache {
public:
  /// It reads each file once, so it serves one run. With an empty \p Folder
  /// nothing is kept.
  Cache(std::string Folder, uint64_t MaxBytes)
      : Folder(std::move(Folder)), MaxBytes(MaxBytes) {}

  static std::string defaultFolder();

  /// What was stored under \p Key, if all that it needs is as it was.
  std::optional<Product> find(llvm::StringRef Key);
  void store(llvm::StringRef Key, llvm::StringRef Sealed);
  /// The same in a worker, which leaves any warning to the main process.
  bool tryStore(llvm::StringRef Key, llvm::StringRef Sealed);
  /// Drops the entries used longest ago, down to the size cap.
  void prune();
  bool canStore();

private:
  std::string pathOf(llvm::StringRef Key) const;
  std::optional<Product> load(const std::string &Path);
  bool holds(const Dependency &Need);

  std::string Folder;
  uint64_t MaxBytes;
  bool Stored = false, Warned = false;
  llvm::StringMap<bool> Exists;
  llvm::StringMap<std::optional<uint64_t>> Hashes;
};

} // namespace cudatidy

#endif
