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

  /// What is known of one class or global, and can be kept for a later check.
  struct Lesson {
    Footprint Rests;
    /// For a question's Detail: Agreement::IsWritten and IsUnanimous.
    std::map<uint64_t, std::pair<bool, bool>> Silences;
  };
  /// By the number of the question with no Detail.
  std::map<unsigned, Lesson> Lessons;
  uint64_t hashAnswer(const Question &Q);

private:
  using Observations = std::map<int64_t, std::vector<Observation>>;

  struct Outcome {
    std::unique_ptr<World> In;
    std::vector<Store> Ends;
    bool GaveUp = false;
  };

  const Outcome &outcomeOf(const ir::Function &Writer);
  void learnClass(uint64_t Class, Observations &Seen);
  void learnGlobal(uint64_t Hash, Observations &Seen);
  Agreement consult(const Observations &Seen, int64_t Offset, bool Sealed);

  // Lessons.cpp
  Agreement ask(Question::KindType Kind, uint64_t Subject, int64_t Offset,
                bool Sealed);
  Agreement answer(const Question &Q);
  Agreement learnAbout(const Question &Q);

  Analysis &Shared;
  Memo<const ir::Function *, Outcome> Outcomes;
  /// By the same numbers as the lessons.
  std::map<unsigned, Observations> Learned;
  llvm::DenseMap<std::pair<const Observation *, unsigned>, Agreement> Agreed;
};

} // namespace cudatidy::engine

#endif
