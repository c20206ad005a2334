// Hashes that are the same in every process, as the cache needs them.
#ifndef CUDATIDY_SUPPORT_HASH_H
#define CUDATIDY_SUPPORT_HASH_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/xxhash.h"

namespace cudatidy {

inline uint64_t hashOf(llvm::StringRef Bytes) {
  return llvm::xxh3_64bits(Bytes);
}

/// A DenseMap takes it as a key.
inline uint64_t nameHash(llvm::StringRef Name) { return hashOf(Name) >> 1; }

/// Takes numbers and text.
class Hasher {
public:
  template <class... Ts> Hasher &operator()(const Ts &...Values) {
    (add(Values), ...);
    return *this;
  }
  /// A DenseMap takes it as a key.
  uint64_t result() const {
    return nameHash(
        {reinterpret_cast<const char *>(Words.data()), Words.size_in_bytes()});
  }

private:
  template <class T> void add(const T &Value) {
    if constexpr (std::is_class_v<T>)
      Words.push_back(Value.empty() ? 0 : hashOf(Value));
    else
      Words.push_back(uint64_t(Value));
  }

  llvm::SmallVector<uint64_t, 16> Words;
};

template <class... Ts> uint64_t hashAll(const Ts &...Values) {
  return Hasher()(Values...).result();
}

} // namespace cudatidy

#endif
