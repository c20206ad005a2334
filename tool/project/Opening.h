// The headers that a file could be given before its own first line.
#ifndef CUDATIDY_PROJECT_OPENING_H
#define CUDATIDY_PROJECT_OPENING_H

#include "project/Includes.h"

namespace cudatidy {

/// First come those that the file includes before any code, inner ones first.
/// Then come the libraries that it is sure to include later. The file's own
/// #include of each then does nothing.
std::vector<OpeningHeader> openingOf(const Closure &Reads, Language Lang);

} // namespace cudatidy

#endif
