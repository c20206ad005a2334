// cuda-zero-extent
#include "diagnose/EmptyExtent.h"

namespace cudatidy::rules {

using api::Action;

static void checkAll(Context &C) {
  for (const Transfer &T : C.transfers()) {
    bool Allocates = T.Does == Action::AllocatePitched;
    if (T.Dimensions < 2 ||
        (T.Does != Action::Copy && T.Does != Action::Set && !Allocates))
      continue;
    // An object that is still empty has null pointers and zero sizes.
    if (llvm::any_of(sidesOf(T), [](const Side &Each) {
          return Each.Is.Linear.State < Pointer::MaybeNull &&
                 Each.Is.Array.State < Pointer::MaybeNull;
        }))
      continue;
    reportZeroExtent(C, T,
                     T.has(api::GraphNode) || T.has(api::Batch) ? "fails"
                     : Allocates             ? "succeeds with a null pointer"
                     : T.Does == Action::Set ? "succeeds and sets nothing"
                                             : "succeeds and copies nothing");
  }
}

template <> Rule declare<Checks::ZeroExtent>() {
  return Rule("cuda-zero-extent", "a depth, height or width of zero", checkAll)
      .supersedes(Checks::PointerAsData)
      .excusedOnlyOnSameMemory()
      .seesInferredUnits(Rule::Always);
}

} // namespace cudatidy::rules
