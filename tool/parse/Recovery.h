// Keeps the code around a name that nothing declares, most often because its
// header is missing. Each use of such a name is still an error.
#ifndef CUDATIDY_PARSE_RECOVERY_H
#define CUDATIDY_PARSE_RECOVERY_H

#include <memory>
#include <set>
#include <string>

namespace clang {
class ASTConsumer;
class Preprocessor;
} // namespace clang

namespace cudatidy {

class SourceFileSystem;

/// The result must get the translation unit before any other consumer does.
/// \p Implied gets the toolkit's headers that a missing one must have included.
std::unique_ptr<clang::ASTConsumer>
recoverFromUnknownNames(clang::Preprocessor &Lexing, SourceFileSystem &Disk,
                        std::set<std::string> &Implied);

} // namespace cudatidy

#endif
