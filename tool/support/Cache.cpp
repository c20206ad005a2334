#include "support/Cache.h"
#include "support/Files.h"
#include "support/Overlay.h"
#include "support/Pack.h"
#include "support/Paths.h"
#include "support/Text.h"
#include "support/Warnings.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <fcntl.h>
#include <sys/stat.h>

using namespace llvm;

namespace cudatidy {

static void appendNumber(std::string &Bytes, uint64_t Number) {
  Bytes.resize(Bytes.size() + sizeof Number);
  support::endian::write64le(&Bytes[Bytes.size() - sizeof Number], Number);
}

std::string Product::seal(StringRef Bytes,
                          const std::vector<Dependency> &Needs) {
  const std::string Listed = pack(Needs);
  std::string Sealed;
  Sealed.reserve(Bytes.size() + Listed.size() + 2 * sizeof(uint64_t));
  Sealed.append(Bytes).append(Listed);
  appendNumber(Sealed, Bytes.size());
  appendNumber(Sealed, hashOf(Sealed));
  return Sealed;
}

static std::optional<uint64_t> takeLastNumber(StringRef &Bytes) {
  if (Bytes.size() < sizeof(uint64_t))
    return std::nullopt;
  Bytes = Bytes.drop_back(sizeof(uint64_t));
  return support::endian::read64le(Bytes.end());
}

std::optional<Product> Product::open(StringRef Sealed) {
  std::optional<uint64_t> Checksum = takeLastNumber(Sealed);
  if (Checksum != hashOf(Sealed))
    return std::nullopt;
  uint64_t Size = takeLastNumber(Sealed).value_or(0);
  auto Needs = unpack<std::vector<Dependency>>(Sealed.substr(Size));
  if (!Needs)
    return std::nullopt;
  return Product{Sealed.take_front(Size), std::move(*Needs), nullptr};
}

std::string Cache::defaultFolder() {
  SmallString<128> Base;
  if (!sys::path::cache_directory(Base) || !sys::path::is_absolute(Base)) {
    if (!sys::path::home_directory(Base))
      return "";
    sys::path::append(Base, ".cache");
  }
  return joinPath(Base, "cuda-tidy");
}

// LLVM's pruning touches only the files with this prefix.
static constexpr StringLiteral Prefix = "llvmcache-";

std::string Cache::pathOf(StringRef Key) const {
  XXH128_hash_t Hash = xxh3_128bits(arrayRefFromStringRef(Key));
  return joinPath(Folder, Prefix + utohexstr(Hash.high64) + "-" +
                              utohexstr(Hash.low64));
}

/// What is made under an overlay must not push out what the disk's text gave.
static std::string keyNow(StringRef Key) {
  return (Key + (Overlay::isActive() ? "overlay" : "")).str();
}

bool Cache::holds(const Dependency &Need) {
  if (Need.State != Dependency::Read) {
    auto [It, IsNew] = Exists.try_emplace(Need.Path);
    if (IsNew)
      It->second = sys::fs::exists(Need.Path);
    return It->second == (Need.State == Dependency::Present);
  }
  auto [It, IsNew] = Hashes.try_emplace(Need.Path);
  if (IsNew)
    if (auto Bytes = expectedToOptional(readBytes(Need.Path)))
      It->second = hashOf((*Bytes)->getBuffer());
  return It->second == Need.Hash;
}

std::optional<Product> Cache::find(StringRef Key) {
  if (Folder.empty())
    return std::nullopt;
  std::optional<Product> Found = load(pathOf(Key));
  if (!Found && Overlay::isActive())
    return load(pathOf(keyNow(Key)));
  return Found;
}

std::optional<Product> Cache::load(const std::string &Path) {
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!File)
    return std::nullopt;
  std::optional<Product> Found = Product::open((*File)->getBuffer());
  if (!Found ||
      !all_of(Found->Needs, [&](const Dependency &D) { return holds(D); }))
    return std::nullopt;
  // Pruning goes by access time, which most disks do not keep up.
  utimensat(AT_FDCWD, Path.c_str(), nullptr, 0);
  Found->Owner = std::move(*File);
  return Found;
}

bool Cache::canStore() {
  return !Folder.empty() && !sys::fs::create_directories(Folder) &&
         sys::fs::can_write(Folder);
}

void Cache::store(StringRef Key, StringRef Sealed) {
  if (!canStore())
    return;
  Stored = true;
  // An entry has a checksum, so a crash of the machine costs only a miss.
  if (Error Failed = replaceFile(pathOf(keyNow(Key)), Sealed, Sync::No)) {
    std::string Cause = toString(std::move(Failed));
    if (!std::exchange(Warned, true))
      warnOnce("cannot write to the cache " + Cause);
  }
}

bool Cache::tryStore(StringRef Key, StringRef Sealed) {
  return canStore() &&
         !errorToBool(replaceFile(pathOf(keyNow(Key)), Sealed, Sync::No));
}

void Cache::prune() {
  if (!Stored)
    return;
  CachePruningPolicy Policy;
  Policy.Interval = std::chrono::seconds(0);
  Policy.Expiration = std::chrono::hours(30 * 24);
  Policy.MaxSizeBytes = MaxBytes;
  pruneCache(Folder, Policy);
}

} // namespace cudatidy
