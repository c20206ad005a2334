// The Fortran front end, as the command runs it.
#ifndef CUDATIDY_PARSE_FORTRAN_H
#define CUDATIDY_PARSE_FORTRAN_H

#include "parse/Job.h"
#include "support/Cache.h"

namespace cudatidy {

/// Adds to \p Needs what it reads. Fails in a build without the front end.
Parsed parseWithFlang(const Job &Work, std::vector<Dependency> &Needs);

} // namespace cudatidy

#endif
