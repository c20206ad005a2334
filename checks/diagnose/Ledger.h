// The runs of entry points that found nothing, kept from one check of a program
// to the next. Each holds while the program answers its questions as before.
#ifndef CUDATIDY_DIAGNOSE_LEDGER_H
#define CUDATIDY_DIAGNOSE_LEDGER_H

#include "diagnose/Sight.h"
#include "engine/Analysis.h"
#include "llvm/ADT/MapVector.h"

namespace cudatidy::rules {

/// Which checks an entry point is run for.
enum class Purpose : uint8_t { AllChecks, Order, Alone };

/// What a run leaves behind, beside its faults.
struct Outcome {
  std::vector<const ir::Function *> Entered;
  /// Its copies and sets, each with the function that it is in.
  std::vector<std::pair<const ir::Function *, Site>> Reached;
  /// Why some work was left undone; empty if none was.
  std::string Dropped;
  int64_t Steps = 0;
};

class Ledger {
public:
  /// Keeps what still holds of \p Stored. \p Traits is a hash of what runs rest
  /// on beside the program.
  Ledger(engine::Analysis &Shared, uint64_t Traits, llvm::StringRef Stored);

  /// Null if \p Root must be run.
  const Outcome *reuse(const ir::Function &Root, Purpose Goal);
  void add(const ir::Function &Root, Purpose Goal, Outcome Done,
           const engine::Footprint &Asked);
  /// Forgets the runs that may pass through one of \p Places, and tells whether
  /// any of those was reused.
  bool dropThrough(const Sight::Places &Places);
  std::string save();

private:
  struct Run {
    Outcome Done;
    std::vector<unsigned> Asked;
    bool WasReused = false;
  };
  using Key = std::pair<const ir::Function *, unsigned>;

  uint64_t answer(unsigned Question);

  const engine::Program &Code;
  engine::FieldFacts &Fields;
  const uint64_t Traits;
  llvm::MapVector<Key, Run> Runs;
  /// By the number of a question, if it has been worked out.
  llvm::DenseMap<unsigned, uint64_t> Answers;
};

} // namespace cudatidy::rules

#endif
