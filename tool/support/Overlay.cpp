#include "support/Overlay.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace cudatidy {

static const Overlay *Active = nullptr;

Overlay::Overlay(StringMap<std::string> Contents) {
  assert(!Active && "overlays do not nest");
  for (auto &[Path, Bytes] : Contents)
    if (sys::fs::UniqueID File; !sys::fs::getUniqueID(Path, File))
      Files[File] = std::move(Bytes);
  Active = this;
}

Overlay::~Overlay() { Active = nullptr; }

bool Overlay::isActive() { return Active; }

const std::string *Overlay::bytesOf(sys::fs::UniqueID File) {
  if (!Active)
    return nullptr;
  auto Found = Active->Files.find(File);
  return Found == Active->Files.end() ? nullptr : &Found->second;
}

#ifdef FLANG_READER

// flang takes no virtual file system, so the linker sends its reads here.
using Loaded = ErrorOr<std::unique_ptr<WritableMemoryBuffer>>;
Loaded readFromDisk(const Twine &, bool,
                    std::optional<Align>) __asm__("__real_" FLANG_READER);
Loaded readForFlang(const Twine &, bool,
                    std::optional<Align>) __asm__("__wrap_" FLANG_READER);

Loaded readForFlang(const Twine &Path, bool IsVolatile,
                    std::optional<Align> Alignment) {
  sys::fs::UniqueID File;
  const std::string *Bytes =
      sys::fs::getUniqueID(Path, File) ? nullptr : Overlay::bytesOf(File);
  if (!Bytes)
    return readFromDisk(Path, IsVolatile, Alignment);
  auto Copy = WritableMemoryBuffer::getNewUninitMemBuffer(Bytes->size(), Path,
                                                          Alignment);
  copy(*Bytes, Copy->getBufferStart());
  return Copy;
}

#endif

} // namespace cudatidy
