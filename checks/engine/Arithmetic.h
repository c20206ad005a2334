// C's integer operators on polynomials.
#ifndef CUDATIDY_ENGINE_ARITHMETIC_H
#define CUDATIDY_ENGINE_ARITHMETIC_H

#include "model/Symbol.h"

namespace cudatidy::engine {

/// \p Operator is one of + - * / or one that Symbol lists. Sizes are taken not
/// to overflow, and a byte count to be a multiple of a sizeof that divides it.
Polynomial apply(char Operator, const Polynomial &Left, const Polynomial &Right,
                 SymbolTable &Symbols);

} // namespace cudatidy::engine

#endif
