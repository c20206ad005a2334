// Which streams and events are the same, and which streams wait for each other.
#ifndef CUDATIDY_EVIDENCE_QUEUES_H
#define CUDATIDY_EVIDENCE_QUEUES_H

#include "model/Event.h"

namespace cudatidy::evidence {

/// What to make of a stream that may or may not wait for the default stream.
enum class Doubt : uint8_t { Blocks, DoesNotBlock };

inline bool isDefault(const Stream &On) {
  return On.Kind == Stream::Default || On.Kind == Stream::Legacy;
}
inline bool isNonBlocking(const Stream &On) {
  return On.Kind == Stream::Own && On.Handle->IsNonBlocking;
}
/// Whether a stream that does not wait for the default one can arrive as \p On.
inline bool mayNotBlock(const Stream &On) {
  return On.Kind == Stream::Own && !On.IsTakenToBlock;
}

/// For two streams, events or graphs. Null is one of which nothing is known.
bool mayBeSame(const Buffer *A, const Buffer *B);
bool mayBeSame(const Stream &A, const Stream &B);
/// Whether \p On is known to be the default stream on the way to \p Op.
bool isNullAt(const Stream &On, const Event &Op);

/// Numbers the streams and events that one search meets, so that a set of them
/// is a word.
class Queues {
public:
  using Set = uint64_t;

  explicit Queues(Doubt Taken) : Taken(Taken) {}

  Set of(const Stream &On);
  Set of(const Buffer *Mark);
  bool mayHold(Set Among, const Stream &On) const;
  bool mayHold(Set Among, const Buffer *Mark) const;
  /// Whether new work on \p On may come after the work on one of \p Among.
  bool mayPrecede(Set Among, const Stream &On) const;
  bool anyStream(Set Among,
                 llvm::function_ref<bool(const Stream &)> Test) const;

private:
  struct Entry {
    std::optional<Stream> On;
    const Buffer *Mark;
  };
  Set add(const Entry &New);
  bool blocks(const Stream &On) const;

  const Doubt Taken;
  llvm::SmallVector<Entry, 8> Entries;
};

} // namespace cudatidy::evidence

#endif
