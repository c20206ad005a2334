// Facts about this build, written by cmake/BuildFacts.cmake.
#ifndef CUDATIDY_SUPPORT_BUILD_H
#define CUDATIDY_SUPPORT_BUILD_H

namespace cudatidy::build {

extern const char Version[];
/// Where Clang's own headers were when this was built; or, if they are
/// installed with it, their place under its prefix.
extern const char ResourceFolder[];

/// Hashes of the sources that shape each kind of cached result.
extern const char PreludeSources[];
extern const char ModuleSources[];
extern const char FindingSources[];

} // namespace cudatidy::build

#endif
