// What changes about a piece of memory with time, on one path.
#ifndef CUDATIDY_ENGINE_RESOURCES_H
#define CUDATIDY_ENGINE_RESOURCES_H

#include "engine/Store.h"
#include "model/Event.h"

namespace cudatidy::engine {

struct Resource {
  /// Where it lives now, if that is not where it was allocated.
  std::optional<api::Space> Moved;
  Life Lives = Life::Alive;
  /// Code that is not followed keeps its address, so its constants may change.
  bool Escaped = false;
  /// For a graph node, the copy that it makes.
  const Transfer *Node = nullptr;
  /// For a library's handle, the stream that it was last told to use.
  ObjectId BoundTo = 0;
};

/// Copies share their entries until one changes, so a branch costs nothing.
class Resources {
public:
  Resource operator[](ObjectId Id) const;
  Resource &edit(ObjectId Id);
  /// Leaves what holds on either path.
  void join(const Resources &Other);
  /// Whether all memory lives in the same place on both paths. They may differ
  /// in the rest: `if (p) cudaFree(p)` would else double the paths each time.
  bool placesAlike(const Resources &Other) const;

private:
  using Entry = std::pair<ObjectId, Resource>;
  llvm::ArrayRef<Entry> entries() const;

  /// Sorted by object.
  std::shared_ptr<std::vector<Entry>> Entries;
};

} // namespace cudatidy::engine

#endif
