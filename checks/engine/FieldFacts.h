// What a field or a global holds, judging by all the code that writes it.
//
// This is how `Image::download()`, entered with nothing known, learns what
// `Image::allocate()` left in the object.
#ifndef CUDATIDY_ENGINE_FIELDFACTS_H
#define CUDATIDY_ENGINE_FIELDFACTS_H

#include "engine/World.h"

namespace cudatidy::engine {

/// Where a writer's symbol is kept when it returns: in a global, or with none
/// in the object that is being described.
struct Anchor {
  const ir::Variable *Global = nullptr;
  int64_t Offset = 0;
  const ir::Type *Of = nullptr;
};
using Anchors = llvm::DenseMap<const Symbol *, Anchor>;

/// A value that one writer left in one field.
struct Observation {
  Value Holds;
  std::shared_ptr<Anchors> Kept;
  /// The writer's own run, whose objects and symbols the value names.
  World *In = nullptr;
};

/// What the writers of one field agree on.
struct Agreement {
  /// Null if they do not.
  const Observation *On = nullptr;
  bool IsWritten = false;
  /// No writer stores a value of which nothing is known.
  bool IsUnanimous = false;
};

/// Each writer is run once, on its own and with nothing known, so the facts do
/// not depend on who asks first.
class FieldFacts {
public:
  explicit FieldFacts(Analysis &Shared) : Shared(Shared) {}

  Agreement about(const ir::Variable &Global, int64_t Offset);
  Agreement about(const FieldStep &Field, int64_t Offset);

private:
  using Observations = std::map<int64_t, std::vector<Observation>>;

  struct Outcome {
    std::unique_ptr<World> In;
    std::vector<Store> Ends;
    bool GaveUp = false;
  };

  const Outcome &outcomeOf(const ir::Function &Writer);
  void learn(const ir::Type &Class, Observations &Seen);
  void learn(const ir::Variable &Global, Observations &Seen);
  Agreement consult(const Observations &Seen, int64_t Offset, bool Sealed);
  bool isSealed(const ir::Type &Class);

  Analysis &Shared;
  Memo<const ir::Function *, Outcome> Outcomes;
  Memo<llvm::StringRef, Observations> Classes;
  Memo<const ir::Variable *, Observations> Globals;
  llvm::DenseMap<std::pair<const Observation *, unsigned>, Agreement> Agreed;
};

} // namespace cudatidy::engine

#endif
