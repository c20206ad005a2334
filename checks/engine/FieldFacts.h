// What a field or a global holds, judging by all the code that writes it.
//
// This is how `Image::download()`, entered with nothing known, learns what
// `Image::allocate()` left in the object.
#ifndef CUDATIDY_ENGINE_FIELDFACTS_H
#define CUDATIDY_ENGINE_FIELDFACTS_H

#include "engine/World.h"

namespace cudatidy::engine {

class FieldFacts {
public:
  explicit FieldFacts(World &W) : W(W) {}

  /// The value at \p Offset of the object that \p Range stands for, if its
  /// writers agree.
  std::optional<Value> recall(const Value &Range, int64_t Offset,
                              const ir::Type *Of, llvm::StringRef Name);

private:
  /// Where a writer's symbols are kept when it returns. Object 0 is the
  /// object that is being described.
  using Anchors = llvm::DenseMap<const Symbol *, Home>;

  struct Observation {
    Value Holds;
    std::shared_ptr<Anchors> Kept;
  };
  using Observations = std::map<int64_t, std::vector<Observation>>;

  /// One object's copy of what a writer made.
  struct Instance {
    Value Range;
    int64_t Base = 0;
    llvm::DenseMap<const Symbol *, Polynomial> Symbols;
    llvm::DenseMap<ObjectId, ObjectId> Buffers;
  };

  /// What a writer leaves behind, entered with nothing known.
  struct Outcome {
    std::vector<Store> Ends;
    /// The objects from this one on are its own.
    ObjectId First = 0;
    bool GaveUp = false;
  };

  const Outcome &outcomeOf(const ir::Function &Writer);
  const Observations &learn(const ir::Type &Class);
  const Observations &learn(const ir::Variable &Global);
  void observe(const Store &After, ObjectId Id, int64_t Base,
               const ir::Type &Of, bool AsClass, Observations &Seen);
  const Observation *agree(llvm::ArrayRef<Observation> All, bool Sealed);
  static void doubtConstants(Observations &Seen);
  bool isSealed(const ir::Type &Class);
  std::string signature(const Observation &Seen);
  std::string signature(const Polynomial &Shape, const Anchors &Kept);
  Polynomial rename(const Polynomial &Shape, const Anchors &Kept, Instance &To);
  ObjectId renameBuffer(ObjectId Id, const Anchors &Kept, Instance &To,
                        bool Trusted);

  World &W;
  std::map<const ir::Function *, Outcome> Outcomes;
  llvm::StringMap<Observations> Classes;
  std::map<const ir::Variable *, Observations> Globals;
  std::map<std::tuple<ObjectId, unsigned, int64_t>, Instance> Instances;
};

} // namespace cudatidy::engine

#endif
