// What each action of the API table does to a state.
#ifndef CUDATIDY_SEMANTICS_SEMANTICS_H
#define CUDATIDY_SEMANTICS_SEMANTICS_H

#include "engine/Analysis.h"

namespace cudatidy::semantics {

/// The engine's ApiSemantics.
void callApi(engine::Interpreter &Machine, const engine::ApiCall &Call,
             engine::State &S);

} // namespace cudatidy::semantics

#endif
