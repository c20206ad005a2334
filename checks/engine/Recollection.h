// Field facts, restated in one entry point's own objects and symbols.
#ifndef CUDATIDY_ENGINE_RECOLLECTION_H
#define CUDATIDY_ENGINE_RECOLLECTION_H

#include "engine/FieldFacts.h"

namespace cudatidy::engine {

class Recollection {
public:
  explicit Recollection(World &W) : W(W) {}

  /// The value at \p Offset of the object that \p Range stands for, if its
  /// writers agree.
  std::optional<Value> recall(const Value &Range, int64_t Offset,
                              const ir::Type *Of, llvm::StringRef Name);

private:
  /// One object's copy of what the writers made.
  struct Instance {
    Value Range;
    int64_t Base = 0;
    llvm::DenseMap<const Symbol *, Polynomial> Symbols;
    llvm::DenseMap<const Buffer *, ObjectId> Buffers;
  };

  Polynomial rename(const Polynomial &Shape, const Anchors &Kept, Instance &To);
  ObjectId renameBuffer(const Observation &Fact, Instance &To, bool Trusted);
  Route adopt(const Route &Foreign);

  World &W;
  std::map<std::tuple<ObjectId, unsigned, int64_t>, Instance> Instances;
  llvm::DenseMap<const Step *, Route> Adopted;
  /// The symbols that only adopted routes mention.
  llvm::DenseMap<const Symbol *, const Symbol *> OnRoutes;
};

} // namespace cudatidy::engine

#endif
