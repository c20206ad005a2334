// What the entry points of one program have in common.
#ifndef CUDATIDY_ENGINE_ANALYSIS_H
#define CUDATIDY_ENGINE_ANALYSIS_H

#include "engine/FieldFacts.h"
#include "ir/Views.h"

namespace cudatidy::engine {

class Interpreter;
struct State;

/// A call of a row of the API table, by its name or through a pointer.
struct ApiCall {
  ir::CallNode Node;
  const api::Function &Row;
  llvm::StringRef Name;
  /// Editable if another statement may be put before it.
  Site Statement;
};

/// Does to a state what the call does.
using ApiSemantics = void (*)(Interpreter &, const ApiCall &, State &);

/// No entry point changes what another sees here, short of the budget.
struct Analysis {
  Analysis(llvm::ArrayRef<const ir::Module *> Modules, ApiSemantics CallApi)
      : Code(Modules), CallApi(CallApi), Fields(*this),
        Budget(limits::programBudget(Code.size())) {}

  const Program Code;
  const ApiSemantics CallApi;
  FieldFacts Fields;
  Memo<const ir::Function *, ir::Node> Slices;
  /// Steps left for all entry points together.
  int64_t Budget;
};

} // namespace cudatidy::engine

#endif
