#include "evidence/Statements.h"
#include "evidence/Queries.h"
#include "support/Limits.h"

namespace cudatidy::evidence {

static bool holdsAmong(const Guard &Wanted, const Guard *Newest) {
  for (const Guard *G = Newest; G; G = G->Older.get())
    if (G->Test == Wanted.Test)
      return G->Holds == Wanted.Holds;
  return false;
}

bool Statements::isLoopTest(const Guard &G) const {
  auto CountsPasses = [](const Symbol &S) { return S.Kind == Symbol::Index; };
  return LoopTests.contains(G.Test) ||
         (G.Test->Operator == '<' &&
          (valueOf(G.Test->Left).find(CountsPasses) ||
           valueOf(G.Test->Right).find(CountsPasses)));
}

Statements::Statements(const Trace &Run) {
  for (const History &Each : Run.histories())
    if (Each.Last)
      Runs[keyOf(*Each.Last)].push_back(Each.Last);
  for (const BackEdge &Loop : Run.BackEdges)
    LoopTests.insert(Loop.Tests.begin(), Loop.Tests.end());
}

llvm::SmallVector<const Guard *, 8>
Statements::guardsOf(const Event &Op) const {
  llvm::SmallVector<const Guard *, 8> Common;
  unsigned Left = limits::GuardsSearched;
  for (const Guard *G = Op.Guards.get(); G && Left; G = G->Older.get(), --Left)
    if (llvm::all_of(runsOf(Op), [&](const Event *Other) {
          return holdsAmong(*G, Other->Guards.get());
        }))
      Common.push_back(G);
  return Common;
}

bool Statements::isConditional(const Event &Op, const Event &Other) const {
  return llvm::any_of(guardsOf(Op), [&](const Guard *G) {
    return !isLoopTest(*G) &&
           llvm::any_of(runsOf(Other), [&](const Event *Each) {
             return !holdsAmong(*G, Each->Guards.get());
           });
  });
}

bool Statements::runTogether(const Event &A, const Event &B) const {
  unsigned Left = limits::GuardsSearched;
  for (const Guard *G = A.Guards.get(); G && Left; G = G->Older.get(), --Left) {
    // What holds in a loop fails after it.
    const Guard Alone = {G->Test, G->Holds, {}, {}, nullptr, 1};
    if (!isLoopTest(*G) && excludeEachOther(&Alone, B.Guards.get()))
      return false;
  }
  return !isConditional(A, B) || !isConditional(B, A);
}

bool Statements::runsInEachPass(const Event &Op, const BackEdge &Loop) const {
  return llvm::all_of(guardsOf(Op), [&](const Guard *G) {
    const bool IsInnerLoopTest = isLoopTest(*G) &&
                                 !dependsOn(G->Test->Left, Loop.Of->Pass) &&
                                 !dependsOn(G->Test->Right, Loop.Of->Pass);
    return IsInnerLoopTest || holdsAmong(*G, Loop.Guards.get());
  });
}

} // namespace cudatidy::evidence
