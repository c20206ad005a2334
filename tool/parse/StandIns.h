// Declarations of the described classes and functions, for when their headers
// are missing.
#ifndef CUDATIDY_PARSE_STANDINS_H
#define CUDATIDY_PARSE_STANDINS_H

#include "api/Classes.h"

namespace cudatidy {

/// C++ that declares them in a namespace where no program looks.
std::string standInsFor(const api::Libraries &Described);

} // namespace cudatidy

#endif
