// Bytes that a run needs later, kept out of its memory and its workers'.
#ifndef CUDATIDY_SUPPORT_SHELF_H
#define CUDATIDY_SUPPORT_SHELF_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include <deque>

namespace cudatidy {

/// A temporary file with no name. What it cannot take stays in memory.
class Shelf {
public:
  struct Slot {
    uint64_t Offset = 0, Size = 0;
    const std::string *InMemory = nullptr;
  };

  Shelf();
  ~Shelf();
  Shelf(const Shelf &) = delete;
  Shelf &operator=(const Shelf &) = delete;

  Slot put(llvm::StringRef Bytes);
  /// A worker may call this for any slot that was filled before it started.
  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> get(const Slot &At) const;

private:
  int File = -1;
  uint64_t End = 0;
  std::deque<std::string> Overflow;
};

} // namespace cudatidy

#endif
