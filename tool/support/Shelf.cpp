#include "support/Shelf.h"
#include "support/Files.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include <unistd.h>

using namespace llvm;

namespace cudatidy {

Shelf::Shelf() {
  SmallString<128> Path;
  Uninterrupted Whole;
  if (sys::fs::createTemporaryFile("cuda-tidy", "shelf", File, Path))
    File = -1;
  else
    sys::fs::remove(Path);
}

Shelf::~Shelf() {
  if (File >= 0)
    close(File);
}

Shelf::Slot Shelf::put(StringRef Bytes) {
  if (File < 0 || pwrite(File, Bytes.data(), Bytes.size(), off_t(End)) !=
                      ssize_t(Bytes.size()))
    return {0, Bytes.size(), &Overflow.emplace_back(Bytes)};
  // Clang wants a precompiled header to be aligned.
  return {std::exchange(End, alignTo(End + Bytes.size(), 64)), Bytes.size(),
          nullptr};
}

Expected<std::unique_ptr<MemoryBuffer>> Shelf::get(const Slot &At) const {
  if (At.InMemory)
    return MemoryBuffer::getMemBuffer(*At.InMemory);
  return errorOrToExpected(MemoryBuffer::getOpenFileSlice(
      File, "temporary file", At.Size, int64_t(At.Offset)));
}

} // namespace cudatidy
